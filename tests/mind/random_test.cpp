// Emotion and personality against the reference, on random problems with random temperaments and limits.
#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "mind/twins.hpp"
#include "reference/compare.hpp"
#include "reference/random_feud.hpp"
#include "reference/trial.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::calls;
using testing::must;

constexpr double infinity = std::numeric_limits<double>::infinity();

enum class Minds : std::uint8_t { emotions, ungated, personality, both };
constexpr std::array<const char*, 4> minds_names{"emotions", "ungated emotions", "personality", "both"};

/// A random problem, with temperaments and options that turn these models on.
struct Cast {
  Cast(Trial& trial, Minds minds) : problem(trial.problem), text(minds_names.at(static_cast<std::size_t>(minds))) {
    Dice& dice = trial.dice;
    options.limits = {.author = dice.pick<int>({2, 3, 3, 4}),
                      .character = dice.pick<int>({0, 1, 2, 2, 3, 3, 3, 3, 3, 4}),
                      .epistemic = dice.pick<int>({0, 1, 1, 1, 2, 2, 2, 3})};
    options.budget = {.time = {}, .nodes_generated = 10'000'000};
    options.mind.ungated = minds == Minds::ungated;
    if (dice.percent(30)) options.mind.scoring = Scoring::published_norm;
    // Left unset, it follows from the likings.
    if (minds == Minds::personality || dice.percent(80)) options.mind.emotions = minds != Minds::personality;
    text += fmt::format(", limits {} {} {}", options.limits.author, options.limits.character, options.limits.epistemic);
    for (const CharacterId who : trial.rules.characters()) {
      Temperament& temperament = problem.temperaments[who];
      temperament.span = dice.pick<double>({1, 3, 4, 8});
      temperament.tolerance = dice.pick<double>({0, 0, 0, 0, 0, 0, 0.125, 0.3, infinity});
      if (minds >= Minds::personality && dice.percent(85)) {
        for (double& trait : temperament.traits) trait = dice.pick<double>({-1, -0.3, 0, 0, 0.5, 1});
      }
      text += fmt::format("\n{}: span {}, tolerance {}, traits {}", name_of(problem, who), *temperament.span,
                          temperament.tolerance, fmt::join(temperament.traits, " "));
      for (const CharacterId other : trial.rules.characters()) {
        if (other == who) continue;
        temperament.likings.emplace_back(other, dice.pick<double>({-1, 0, 0.5}));
        text += fmt::format(", likes {} {}", name_of(problem, other), temperament.likings.back().second);
      }
    }
  }

  [[nodiscard]] Twins twins() const { return {problem, options, 10'000}; }
  [[nodiscard]] GroundProblemPtr grounded() const { return must(ground(problem)); }
  [[nodiscard]] SearchOptions plain_options() const { return {.limits = options.limits, .budget = options.budget}; }

  Problem problem;
  SearchOptions options;
  std::string text;
};

/// How often each interesting case came up.
using Tally = std::map<std::string, int>;

void check_seen(Tally& tally, const std::string& what, int least) {
  INFO(what);
  CHECK(tally[what] >= least);
}

RandomProblem either_kind(std::uint64_t seed) { return seed % 4 == 0 ? random_problem(seed) : random_feud(seed); }

/// Each problem gets one of `choices`.
void for_random_casts(int count, const std::vector<Minds>& choices, const std::function<void(Trial&, Cast&)>& body) {
  const auto with_cast = [&](Trial& trial) {
    Cast cast(trial, trial.dice.pick(choices));
    INFO(cast.text);
    body(trial, cast);
  };
  for_random_problems(count, with_cast, either_kind);
}

const std::vector<Minds> any_minds{Minds::emotions, Minds::ungated, Minds::personality, Minds::both, Minds::both};

/// Visits each character at the start and after each step of a random walk.
void along_a_walk(Trial& trial, const Cast& cast, const std::function<void(Twins&, const std::string&)>& visit) {
  Twins twins = cast.twins();
  const Sequence walk = random_walk(trial, 3);
  for (std::size_t taken = 0; taken <= walk.size(); ++taken) {
    INFO("after ", taken, " steps of ", text_of(trial.problem, walk));
    if (taken > 0) twins.play(Sequence{walk[taken - 1]});
    for (const CharacterId who : trial.rules.characters()) visit(twins, name_of(trial.problem, who));
  }
}

/// The verdict, with no bound on the story's length.
CheckResult checked(const GroundProblemPtr& problem, const Sequence& steps, SearchOptions options) {
  options.limits.author = no_limit;
  return check_story(problem, steps, options);
}

std::size_t explained_steps(const CheckResult& result, const Sequence& steps) {
  return result.verdict == Verdict::unexplained_step ? result.step : steps.size();
}

TEST_CASE("everyone feels what the reference says, about a plan that they expect") {
  Tally tally;
  for_random_casts(300, any_minds, [&](Trial& trial, const Cast& cast) {
    along_a_walk(trial, cast, [&](Twins& twins, const std::string& name) {
      for (const Emotion& felt : twins.emotions(name))
        ++tally[std::string(emotion_names.at(static_cast<std::size_t>(felt.kind)))];
    });
  });
  for (const std::string_view name : emotion_names) check_seen(tally, std::string(name), 10);
}

TEST_CASE("everyone has the reference's plans, with its features and scores, in its order") {
  Tally tally;
  for_random_casts(300, any_minds, [&](Trial& trial, const Cast& cast) {
    along_a_walk(trial, cast, [&](Twins& twins, const std::string& name) {
      const std::vector<RatedPlan> ranking = twins.ranking(name);
      for (const RatedPlan& plan : ranking) {
        for (std::size_t i = 0; i < feature_names.size(); ++i) {
          if (plan.rating.features[i] > 0 && plan.rating.features[i] < 1) ++tally[std::string(feature_names[i])];
        }
        if (plan.rating.score == ranking[0].rating.score) continue;
        ++tally[cast.options.mind.scoring == Scoring::signed_sum ? "outscored by sum" : "outscored by norm"];
      }
    });
  });
  for (const std::string_view name : feature_names) check_seen(tally, std::string(name), 10);
  check_seen(tally, "outscored by sum", 30);
  check_seen(tally, "outscored by norm", 10);
}

TEST_CASE("with minds, checking gives the reference's verdict, at the same step") {
  Tally tally;
  for_random_casts(300, any_minds, [&](Trial& trial, const Cast& cast) {
    Twins twins = cast.twins();
    const GroundProblemPtr plain = must(ground(trial.problem));
    for (const int length : {1, 2, 3, 3, 4}) {
      const Sequence steps = random_walk(trial, length);
      const std::size_t with = explained_steps(twins.check(steps), steps);
      const std::size_t without = explained_steps(checked(plain, steps, cast.plain_options()), steps);
      if (with != without) ++tally[with > without ? "more explained" : "less explained"];
    }
  });
  check_seen(tally, "more explained", 10);
  check_seen(tally, "less explained", 10);
}

void count_reasons(const Plan& plan, const std::string& depth, Tally& tally) {
  for (const Step& step : plan.steps) {
    for (const Explanation& why : step.explanations) {
      for (const Emotion& motive : why.motives) {
        ++tally[depth + "motive"];
        ++tally[std::string(emotion_names.at(static_cast<std::size_t>(motive.kind)))];
      }
      if (why.preference && why.preference->rival) ++tally[depth + "preference"];
      count_reasons(why.plan, "nested ", tally);
    }
  }
}

TEST_CASE("with minds, a story is found just when the reference has one, and is as short if asked") {
  Tally tally;
  for_random_casts(300, any_minds, [&](Trial& trial, const Cast& cast) {
    Twins twins = cast.twins();
    const std::optional<Sequence> story = twins.shortest_story();
    if (story) count_reasons(twins.check(*story).story, "", tally);
    const bool has_plain_story = plan(must(ground(trial.problem)), cast.plain_options()).status == Progress::found;
    if (story.has_value() != has_plain_story) ++tally[story ? "story gained" : "story lost"];
  });
  for (const char* what :
       {"story gained", "story lost", "Relief", "HappyFor", "Gloating", "nested motive", "preference"}) {
    check_seen(tally, what, 2);
  }
}

TEST_CASE("with minds, a story space has as many explained sequences as the reference counts") {
  Tally tally;
  for_random_casts(150, any_minds, [&](Trial&, const Cast& cast) {
    if (cast.twins().explained_sequences(3) > 1) ++tally["several"];
  });
  check_seen(tally, "several", 20);
}

TEST_CASE("with minds, neither forgetting the memos nor leaving out the limits loses a story") {
  Tally tally;
  for_random_casts(200, any_minds, [&](Trial& trial, Cast& cast) {
    const GroundProblemPtr problem = cast.grounded();
    const Progress status = plan(problem, cast.options).status;
    StorySearch search(problem, cast.options);
    if (search.advance({.steps = 1 + trial.dice.below(30)}) == Progress::running) ++tally["forgotten"];
    search.forget();
    REQUIRE(search.advance() == status);
    if (status != Progress::found) return;
    cast.options.limits = {.author = cast.options.limits.author};
    REQUIRE(StorySearch(problem, cast.options).advance({.steps = 5'000}) != Progress::none);
  });
  check_seen(tally, "forgotten", 20);
}

TEST_CASE("with minds, the size of the slices never changes the story or its reasons") {
  for_random_casts(300, any_minds, [](Trial& trial, Cast& cast) {
    const GroundProblemPtr problem = cast.grounded();
    for (const BeliefModel model : belief_models) {
      cast.options.beliefs = model;
      cast.options.shortest = trial.dice.percent(50);
      require_same_in_slices(problem, cast.options);
    }
  });
}

TEST_CASE("whatever is explained without emotions is explained with them") {
  Tally tally;
  for_random_casts(300, {Minds::emotions, Minds::ungated}, [&](Trial& trial, const Cast& cast) {
    const GroundProblemPtr plain = must(ground(trial.problem));
    const GroundProblemPtr feeling = cast.grounded();
    std::vector<Sequence> stories{random_walk(trial, 2), random_walk(trial, 3), random_walk(trial, 4)};
    for (const Story& story : plan(plain, cast.plain_options()).stories) stories.push_back(calls(story));
    for (const Sequence& steps : stories) {
      INFO(text_of(trial.problem, steps));
      const CheckResult without = checked(plain, steps, cast.plain_options());
      const CheckResult with = checked(feeling, steps, cast.options);
      REQUIRE(explained_steps(with, steps) >= explained_steps(without, steps));
      if (without.verdict != Verdict::valid) continue;
      REQUIRE(with.verdict == Verdict::valid);
      ++tally["valid"];
    }
  });
  check_seen(tally, "valid", 50);
}

TEST_CASE("negating all of a character's traits reverses every strict preference") {
  Tally tally;
  for_random_casts(300, {Minds::personality, Minds::both}, [&](Trial& trial, Cast& cast) {
    // If others' choices followed the traits too, the plans on offer would change.
    cast.options.mind.tolerance = infinity;
    cast.options.mind.scoring = Scoring::signed_sum;
    const GroundProblemPtr problem = cast.grounded();
    for (const CharacterId who : trial.rules.characters()) {
      const std::string& name = name_of(trial.problem, who);
      SearchOptions negated = cast.options;
      for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
        negated.mind.traits.push_back({name, static_cast<Trait>(trait), -cast.problem.temperaments[who].traits[trait]});
      }
      const std::vector<RatedPlan> ranking = must(Psyche(problem, cast.options).rank_plans(name));
      const std::vector<RatedPlan> reversed = must(Psyche(problem, negated).rank_plans(name));
      REQUIRE(reversed.size() == ranking.size());
      const auto place = [&](const RatedPlan& plan) {
        return std::ranges::find(reversed, plan.steps, &RatedPlan::steps) - reversed.begin();
      };
      for (const RatedPlan& better : ranking) {
        for (const RatedPlan& worse : ranking) {
          if (better.rating.score <= worse.rating.score + 1e-9) continue;
          REQUIRE(place(worse) < place(better));
          ++tally["strict preference"];
        }
      }
    }
  });
  check_seen(tally, "strict preference", 200);
}

TEST_CASE("traits of zero, or infinite tolerance, give the plain results") {
  Tally tally;
  for_random_casts(200, {Minds::personality}, [&](Trial& trial, const Cast& cast) {
    SearchOptions tolerant = cast.options;
    tolerant.mind.tolerance = infinity;
    SearchOptions average = cast.options;
    for (const CharacterId who : trial.rules.characters()) {
      for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
        average.mind.traits.push_back({name_of(trial.problem, who), static_cast<Trait>(trait), 0});
      }
    }
    const GroundProblemPtr problem = cast.grounded();
    const std::string plain = outline(plan(must(ground(trial.problem)), cast.plain_options()));
    REQUIRE(outline(plan(problem, tolerant)) == plain);
    REQUIRE(outline(plan(problem, average)) == plain);
    if (outline(plan(problem, cast.options)) != plain) ++tally["traits matter"];
  });
  check_seen(tally, "traits matter", 10);
}

}  // namespace
}  // namespace intrigue::reference
