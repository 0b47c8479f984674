// Planning and checking against the reference, on random problems under random limits.
#include <fmt/format.h>

#include <algorithm>

#include "reference/compare.hpp"
#include "reference/judge.hpp"
#include "reference/trial.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::calls;
using testing::must;

/// One random problem under random limits, for both implementations.
struct Contest {
  explicit Contest(Trial& given)
      : trial(given),
        problem(must(ground(trial.problem))),
        limits{.author = trial.dice.pick<int>({1, 2, 3, 3, 4, 4, 4, 4}),
               .character = trial.dice.pick<int>({0, 1, 2, 3, 3, 4, 4, 4, 4}),
               .epistemic = trial.dice.pick<int>({0, 1, 1, 2, 2, 3, 3})},
        judge(trial.rules,
              {.character_limit = limits.character, .epistemic_limit = limits.epistemic, .most_transitions = 20'000}) {}

  [[nodiscard]] SearchOptions options(BeliefModel model) const {
    return {.limits = limits, .budget = {.time = {}, .nodes_generated = 10'000'000}, .beliefs = model};
  }
  [[nodiscard]] std::string describe(BeliefModel model) const {
    return fmt::format("author {}, character {}, epistemic {}, model {}", limits.author, limits.character,
                       limits.epistemic, static_cast<int>(model));
  }

  /// Checks every explanation in a plan that `owner` holds in `world`. The author is at level 0.
  void check_reasons(const Plan& plan, World world, std::optional<CharacterId> owner, int budget, int level) {
    for (const Step& step : plan.steps) {
      if (owner) --budget;
      std::vector<CharacterId> others = trial.rules.consenters(step.call);
      std::erase(others, owner);
      REQUIRE(step.explanations.size() == others.size());
      for (std::size_t at = 0; at < others.size(); ++at) {
        const Plan& reason = step.explanations[at].plan;
        INFO(step.explanations[at].character, " explains ", step.action, " by ", text_of(trial.problem, calls(reason)));
        const World believed = world.believed_by(others[at]);
        REQUIRE(judge.is_explained_by(calls(reason), step.call, others[at], believed, budget, level + 1));
        check_reasons(reason, trial.rules.next(believed, step.call), others[at], budget, level + 1);
      }
      world = trial.rules.next(world, step.call);
    }
  }
  void check_reasons(const Story& story) { check_reasons(story, trial.rules.start(), {}, limits.character, 0); }

  Trial& trial;
  GroundProblemPtr problem;
  Limits limits;
  Judge judge;
};

/// Whether someone's reason counts on a step to which another must consent.
bool relies_on_others(const Story& story) {
  return std::ranges::any_of(story.steps, [](const Step& step) {
    return std::ranges::any_of(step.explanations, [](const Explanation& why) {
      return std::ranges::any_of(why.plan.steps, [](const Step& later) { return !later.explanations.empty(); });
    });
  });
}

TEST_CASE("a story is found just when the reference has one, and it is valid, minimal and shortest if asked") {
  int social_stories = 0;
  const int problems = for_random_problems(600, [&](Trial& trial) {
    Contest contest(trial);
    const std::optional<Sequence> shortest = contest.judge.shortest_story(contest.limits.author);
    INFO("the reference's story: ", shortest ? text_of(trial.problem, *shortest) : "none");
    bool is_social = false;
    for (const BeliefModel model : belief_models) {
      for (const bool wants_shortest : {false, true}) {
        SearchOptions options = contest.options(model);
        options.shortest = wants_shortest;
        options.seed = trial.dice.below(3);
        const SearchResult result = plan(contest.problem, options);
        INFO(contest.describe(model), ", shortest ", wants_shortest, ", seed ", options.seed, ": ", outline(result));
        REQUIRE(result.status == (shortest ? Progress::found : Progress::none));
        if (!shortest) continue;
        const Story& story = result.stories.at(0);
        REQUIRE(std::ssize(story.steps) <= contest.limits.author);
        REQUIRE(contest.judge.is_valid(calls(story)));
        REQUIRE(contest.judge.is_minimal(calls(story)));
        if (wants_shortest) REQUIRE(result.shortest_proved);
        if (result.shortest_proved) REQUIRE(story.steps.size() == shortest->size());
        contest.check_reasons(story);
        is_social = is_social || (story.steps.size() >= 2 && relies_on_others(story));
      }
    }
    social_stories += is_social ? 1 : 0;
  });
  CHECK(social_stories >= problems / 15 - 5);
}

void compare_check(Contest& contest, const Sequence& steps) {
  INFO("steps: ", text_of(contest.trial.problem, steps));
  const Ruling ruling = contest.judge.rule_on(steps);
  for (const BeliefModel model : belief_models) {
    INFO(contest.describe(model));
    SearchOptions options = contest.options(model);
    options.limits.author = no_limit;
    const CheckResult result = check_story(contest.problem, steps, options);
    require_ruling(result, ruling);
    if (ruling.flaw != Flaw::none) continue;
    contest.check_reasons(result.story);
    REQUIRE(result.needless_steps.empty() == contest.judge.is_minimal(steps));
    Sequence needed;
    for (std::size_t at = 0; at < steps.size(); ++at) {
      if (std::ranges::count(result.needless_steps, at) == 0) needed.push_back(steps[at]);
    }
    REQUIRE(contest.judge.is_valid(needed));
  }
}

TEST_CASE("checking gives the reference's verdict, at the same step") {
  for_random_problems(300, [](Trial& trial) {
    Contest contest(trial);
    const auto with_any_step = [&](Sequence steps) {
      const auto place = steps.begin() + static_cast<std::ptrdiff_t>(trial.dice.below(steps.size() + 1));
      steps.insert(place, trial.dice.pick(trial.rules.actions()));
      return steps;
    };
    for (int length = 1; length <= 5; ++length) compare_check(contest, random_walk(trial, length));
    compare_check(contest, with_any_step(random_walk(trial, 3)));
    if (const auto story = contest.judge.shortest_story(contest.limits.author)) {
      compare_check(contest, *story);
      for (int variant = 0; variant < 4; ++variant) compare_check(contest, with_any_step(*story));
    }
  });
}

TEST_CASE("the size of the slices never changes the story or its reasons") {
  for_random_problems(300, [](Trial& trial) {
    const Contest contest(trial);
    for (const BeliefModel model : belief_models) {
      SearchOptions options = contest.options(model);
      options.shortest = trial.dice.percent(50);
      INFO(contest.describe(model));
      require_same_in_slices(contest.problem, options);
    }
  });
}

}  // namespace
}  // namespace intrigue::reference
