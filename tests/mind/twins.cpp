#include "mind/twins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "reference/trial.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::calls;
using testing::must;

std::vector<SearchOptions> in_each_model(SearchOptions options) {
  options.budget = {.time = {}, .nodes_generated = 10'000'000};
  std::vector<SearchOptions> result;
  for (const BeliefModel model : belief_models) {
    options.beliefs = model;
    result.push_back(options);
  }
  return result;
}

Task task_for(const SearchOptions& options, Chart& chart, std::uint64_t most_transitions,
              decltype(Task::consents) consents = {}) {
  const auto next = [&chart](const World& world, const ActionCall& call) {
    return chart.world(chart.next(chart.spot_of(world), chart.move_of(call)));
  };
  return {options.limits.character, options.limits.epistemic, options.goal,
          most_transitions,         std::move(consents),      next};
}

std::string text_of(const std::vector<RatedPlan>& ranking) {
  std::string text;
  for (const RatedPlan& plan : ranking) text += reference::text_of(plan) + "; ";
  return text;
}

void compare_rating(const Rating& rating, const Features& features, double score) {
  for (std::size_t i = 0; i < features.size(); ++i) {
    INFO(feature_names[i]);
    REQUIRE(rating.features[i] == doctest::Approx(features[i]));
  }
  REQUIRE(rating.score == doctest::Approx(score));
  REQUIRE(std::accumulate(rating.shares.begin(), rating.shares.end(), 0.0) == doctest::Approx(score));
}

}  // namespace

std::string text_of(const RatedPlan& plan) { return fmt::format("{}", fmt::join(plan.steps, " ")); }

Twins::Twins(Problem problem, SearchOptions options, std::uint64_t most_transitions)
    : problem_(must(ground(std::move(problem)))),
      options_(in_each_model(std::move(options))),
      rules_(declared(*problem_)),
      chart_(rules_, most_transitions),
      heart_(declared(*problem_), rules_, chart_, task_for(options_[0], chart_, most_transitions)),
      minds_(declared(*problem_), chart_, heart_, options_[0]),
      judge_(
          rules_,
          task_for(options_[0], chart_, most_transitions,
                   [this](const ActionCall& call, CharacterId who, const World& world) {
                     return !minds_.grounds(chart_.spot_of(world), chart_.move_of(call), minds_.in_person(who)).empty();
                   })),
      before_(rules_.start()),
      now_(before_) {
  for (const SearchOptions& each : options_) psyches_.emplace_back(problem_, each);
}

CharacterId Twins::character(const std::string& name) const {
  return as_character(parsed(declared(*problem_), name).value);
}

Spot Twins::believed(const World& world, CharacterId who) { return chart_.spot_of(world.believed_by(who)); }

std::vector<std::string> Twins::steps_of(const Route& route) const {
  std::vector<std::string> steps(route.moves.size());
  std::ranges::transform(route.moves, steps.begin(),
                         [&](Move move) { return text_of(declared(*problem_), {chart_.call(move)}); });
  return steps;
}

void Twins::play(const Sequence& steps) {
  for (const ActionCall& step : steps) {
    before_ = now_;
    now_ = rules_.next(now_, step);
    for (Psyche& psyche : psyches_) {
      if (const auto error = psyche.act(step)) FAIL(to_string(*error));
    }
  }
}

void Twins::play(const std::string& steps) { play(calls(problem_, steps)); }

void Twins::compare_emotions(const std::vector<Emotion>& felt, Spot before, Spot after, CharacterId who) {
  const std::vector<Emotion> wanted = heart_.emotions(before, after, {who});
  INFO("the emotions of ", name_of(declared(*problem_), who));
  REQUIRE(text_of(felt) == text_of(wanted));
  for (std::size_t i = 0; i < felt.size(); ++i) {
    const Emotion& emotion = felt[i];
    INFO(text_of({emotion}), " about ", fmt::format("{}", fmt::join(emotion.prospect, " ")));
    if (declared(*problem_).temperaments[who].span) REQUIRE(emotion.scaled == doctest::Approx(wanted[i].scaled));
    if (emotion.kind < EmotionKind::hope || emotion.kind > EmotionKind::relief) continue;
    REQUIRE(emotion.prospect_utility == wanted[i].prospect_utility);
    const Spot expecting = emotion.kind <= EmotionKind::fear ? after : before;
    REQUIRE(std::ranges::any_of(heart_.expected(expecting, {who}), [&](const Route& plan) {
      return chart_.utility(plan.spots.back(), who) == emotion.prospect_utility && steps_of(plan) == emotion.prospect;
    }));
  }
}

std::vector<Emotion> Twins::emotions(const std::string& name) {
  const CharacterId who = character(name);
  std::vector<Emotion> felt;
  for (std::size_t model = 0; model < psyches_.size(); ++model) {
    CAPTURE(model);
    felt = must(psyches_[model].emotions(name));
    compare_emotions(felt, believed(before_, who), believed(now_, who), who);
  }
  return felt;
}

std::vector<RatedPlan> Twins::reference_ranking(CharacterId who) {
  std::vector<RatedPlan> result;
  for (const Route& plan : minds_.candidates(believed(now_, who), minds_.in_person(who))) {
    const Rating rating{.features = heart_.features(plan, {who}), .score = minds_.score(plan, {who})};
    result.push_back({steps_of(plan), rating, chart_.utility(plan.spots.back(), who)});
  }
  // The candidates come in the order of their actions.
  std::ranges::stable_sort(result, [](const RatedPlan& a, const RatedPlan& b) {
    if (std::abs(a.rating.score - b.rating.score) > 1e-9) return a.rating.score > b.rating.score;
    if (a.final_utility != b.final_utility) return a.final_utility > b.final_utility;
    return a.steps.size() < b.steps.size();
  });
  return result;
}

std::vector<RatedPlan> Twins::ranking(const std::string& name) {
  const std::vector<RatedPlan> wanted = reference_ranking(character(name));
  std::vector<RatedPlan> ranked;
  for (std::size_t model = 0; model < psyches_.size(); ++model) {
    INFO("the plans of ", name, " in model ", model);
    ranked = must(psyches_[model].rank_plans(name));
    REQUIRE(text_of(ranked) == text_of(wanted));
    for (std::size_t i = 0; i < ranked.size(); ++i) {
      INFO(text_of(ranked[i]));
      compare_rating(ranked[i].rating, wanted[i].rating.features, wanted[i].rating.score);
      REQUIRE(ranked[i].final_utility == wanted[i].final_utility);
    }
  }
  return ranked;
}

void Twins::compare_explanation(const Explanation& why, const ActionCall& call, const World& world) {
  INFO(why.character, " explains ", text_of(declared(*problem_), {call}), " by ",
       text_of(declared(*problem_), calls(why.plan)));
  const CharacterId who = character(why.character);
  std::vector<Move> moves{chart_.move_of(call)};
  for (const Step& step : why.plan.steps) moves.push_back(chart_.move_of(step.call));
  const std::vector<Route>& grounds = minds_.grounds(believed(world, who), moves[0], minds_.in_person(who));
  const auto plan = std::ranges::find(grounds, moves, &Route::moves);
  REQUIRE((plan != grounds.end()));
  if (!(why.plan.utility_after > why.plan.utility_before)) REQUIRE_FALSE(why.motives.empty());
  if (!why.motives.empty()) REQUIRE(text_of(why.motives) == text_of(minds_.reasons(*plan, {who})));
  if (why.preference)
    compare_rating(why.preference->own.rating, heart_.features(*plan, {who}), minds_.score(*plan, {who}));
}

void Twins::compare_story(const Story& story) {
  World world = rules_.start();
  for (const Step& step : story.steps) {
    REQUIRE(step.explanations.size() == rules_.consenters(step.call).size());
    for (const Explanation& why : step.explanations) compare_explanation(why, step.call, world);
    const World after = rules_.next(world, step.call);
    for (const Feelings& feelings : step.feelings) {
      const CharacterId who = character(feelings.character);
      compare_emotions(feelings.emotions, believed(world, who), believed(after, who), who);
    }
    world = after;
  }
}

CheckResult Twins::check(const Sequence& story) {
  INFO("steps: ", text_of(declared(*problem_), story));
  const Ruling ruling = judge_.rule_on(story);
  CheckResult result;
  for (SearchOptions options : options_) {
    INFO("model ", static_cast<int>(options.beliefs));
    options.limits.author = no_limit;
    result = check_story(problem_, story, options);
    require_ruling(result, ruling);
    if (ruling.flaw != Flaw::none) continue;
    compare_story(result.story);
    REQUIRE(result.needless_steps.empty() == judge_.is_minimal(story));
  }
  return result;
}

Verdict Twins::verdict(const std::string& story) { return check(calls(problem_, story)).verdict; }

std::optional<Sequence> Twins::shortest_story() {
  std::optional<Sequence> shortest = judge_.shortest_story(options_[0].limits.author);
  INFO("the reference's story: ", shortest ? text_of(declared(*problem_), *shortest) : "none");
  for (SearchOptions options : options_) {
    for (const bool wants_shortest : {false, true}) {
      INFO("model ", static_cast<int>(options.beliefs), ", shortest ", wants_shortest);
      options.shortest = wants_shortest;
      const SearchResult result = plan(problem_, options);
      REQUIRE(result.status == (shortest ? Progress::found : Progress::none));
      if (!shortest) continue;
      const Sequence steps = calls(result.stories.at(0));
      INFO("the library's: ", text_of(declared(*problem_), steps));
      REQUIRE((judge_.is_valid(steps) && judge_.is_minimal(steps)));
      REQUIRE((result.shortest_proved ? steps.size() == shortest->size() : !wants_shortest));
      compare_story(result.stories[0]);
    }
  }
  return shortest;
}

int Twins::count_explained(const Sequence& steps, Spot end, std::uint32_t more) {
  if (judge_.rule_on(steps).flaw == Flaw::unexplained_step) return 0;
  if (more == 0) return 1;
  int count = 0;
  for (const Move move : chart_.moves(end)) {
    Sequence longer = steps;
    longer.push_back(chart_.call(move));
    count += count_explained(longer, chart_.next(end, move), more - 1);
  }
  return count;
}

int Twins::explained_sequences(std::uint32_t length) {
  const int count = count_explained({}, chart_.spot_of(rules_.start()), length);
  for (const SearchOptions& options : options_) {
    INFO("model ", static_cast<int>(options.beliefs));
    const Space space = measure_space(problem_, {.depth = length, .search = options});
    REQUIRE(space.complete());
    REQUIRE(space.depths.at(length).explained == std::to_string(count));
  }
  return count;
}

}  // namespace intrigue::reference
