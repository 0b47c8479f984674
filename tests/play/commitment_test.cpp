// Commitment: what it rules out and when minds change, in a small story and against the reference.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "play/game.hpp"
#include "reference/commitment_judge.hpp"
#include "reference/compare.hpp"

namespace intrigue::testing {
namespace {

using namespace reference;
using Texts = std::vector<std::string>;

CheckResult at_crossroads(const std::string& story, bool is_committed) {
  const GroundProblemPtr problem = load(crossroads_text());
  return check_story(problem, calls(problem, "walk(Ann, Cross, Lane) " + story),
                     {.limits = {.character = 5, .epistemic = 2}, .mind = {.commitment = is_committed}});
}

const std::string turning_back = "walk(Ann, Lane, Cross) walk(Ann, Cross, Road) walk(Ann, Road, Inn)";

TEST_SUITE_BEGIN("commitment");

TEST_CASE("a character between two equal goals can dither, but not under commitment") {
  CHECK(at_crossroads(turning_back, false).verdict == Verdict::valid);
  const CheckResult result = at_crossroads(turning_back, true);
  CHECK(result.verdict == Verdict::unexplained_step);
  CHECK(result.step == 1);
  CHECK(result.reason.find("at(Ann) = Mill") != std::string::npos);
  CHECK(at_crossroads("walk(Ann, Lane, Mill)", true).verdict == Verdict::valid);
}

TEST_CASE("a newly opened better goal turns a character round, and the story says so") {
  const CheckResult result = at_crossroads("ring_bell() " + turning_back, true);
  REQUIRE_MESSAGE(result.verdict == Verdict::valid, result.reason);
  for (const Step& step : result.story.steps) CHECK(step.changes.size() == (step.action == "ring_bell()" ? 1 : 0));
  const ChangeOfMind& change = result.story.steps[1].changes.at(0);
  CHECK(change.character == "Ann");
  CHECK(change.abandoned == Texts{"at(Ann) = Mill"});
  CHECK(change.adopted == Texts{"fed() and at(Ann) = Inn"});
  CHECK(at_crossroads("ring_bell() walk(Ann, Lane, Mill)", true).verdict == Verdict::unexplained_step);
}

TEST_CASE("under an epistemic limit of 0 there is no mind to change, even after a deed that the doer does not see") {
  const GroundProblemPtr problem = load(R"(entity Ann : character; property p() : boolean; utility(): p();
    action go() { effect: p(); consenting: Ann; observing(c : character): False; }; utility(Ann): p();)");
  const CheckResult result =
      check_story(problem, calls(problem, "go()"), {.limits = {.epistemic = 0}, .mind = {.commitment = true}});
  CHECK(result.story.steps.at(0).changes.empty());
}

/// Every executable sequence of a random problem up to a length, as the reference judges it.
struct Survey {
  static constexpr std::size_t depth = 4;
  struct Entry {
    Sequence steps;
    Ruling ruling;
    /// Changes of mind in all.
    int thwarted = 0;
    int turned = 0;
  };

  explicit Survey(Trial& given)
      : trial(given),
        options{
            .limits = {.character = trial.dice.between(2, 4), .epistemic = trial.dice.pick<int>({0, 1, 1, 2, 2, 3})},
            .budget = {.time = {}},
            .mind = {.commitment = true},
            .player = trial.dice.percent(25) ? name_of(trial.problem, trial.rules.characters().back()) : ""},
        chart(trial.rules, 3'000),
        judge(trial.problem, trial.rules, chart, options) {
    const double start = trial.rules.utility(trial.rules.start()).as_number();
    options.goal = start + 1;
    explore({{}, {Flaw::goal_missed}}, judge.start());
  }

  void explore(const Entry& entry, const Standing& standing) {
    entries.push_back(entry);
    if (entry.steps.size() == depth) return;
    for (const Move move : chart.moves(standing.spot)) {
      Entry longer = entry;
      longer.steps.push_back(chart.call(move));
      const std::optional<Standing> next = judge.after(standing, move);
      if (!next) {
        longer.ruling = {Flaw::unexplained_step, entry.steps.size()};
        entries.push_back(longer);
        continue;
      }
      const Value utility = trial.rules.utility(chart.world(next->spot));
      longer.ruling = {utility.is_number() && utility.as_number() >= *options.goal ? Flaw::none : Flaw::goal_missed};
      longer.thwarted += next->thwarted;
      longer.turned += next->turned;
      explore(longer, *next);
    }
  }

  Trial& trial;
  SearchOptions options;
  Chart chart;
  CommitmentJudge judge;
  /// None goes on past an unexplained step.
  std::vector<Entry> entries;
};

void compare_space(const Survey& survey, const GroundProblemPtr& problem) {
  const Space space = measure_space(problem, {.depth = Survey::depth, .search = survey.options});
  REQUIRE(space.complete());
  for (const SpaceDepth& row : space.depths) {
    std::array<int, 4> flaws{};
    for (const Survey::Entry& entry : survey.entries) {
      if (entry.steps.size() == row.depth) ++flaws.at(static_cast<std::size_t>(entry.ruling.flaw));
    }
    const auto [goals, impossible, unexplained, misses] = flaws;
    INFO("depth ", row.depth);
    REQUIRE(row.explained == std::to_string(goals + misses));
    REQUIRE(row.goals == std::to_string(goals));
  }
}

void compare_plans(const Survey& survey, const GroundProblemPtr& problem) {
  std::map<std::string, std::size_t> stories;
  std::size_t shortest = Survey::depth;
  for (const Survey::Entry& entry : survey.entries) {
    if (entry.ruling.flaw != Flaw::none) continue;
    stories.emplace(text_of(survey.trial.problem, entry.steps), entry.steps.size());
    shortest = std::min(shortest, entry.steps.size());
  }
  SearchOptions options = survey.options;
  options.limits.author = Survey::depth;
  for (const bool wants_shortest : {false, true}) {
    options.shortest = wants_shortest;
    const SearchResult result = plan(problem, options);
    INFO("shortest ", wants_shortest, ": ", outline(result));
    REQUIRE(result.status == (stories.empty() ? Progress::none : Progress::found));
    if (stories.empty()) continue;
    REQUIRE(stories.contains(text_of(survey.trial.problem, calls(result.stories.at(0)))));
    if (wants_shortest) REQUIRE(result.stories[0].steps.size() == shortest);
  }
  require_same_in_slices(problem, options);
}

void compare_check(const Survey& survey, const GroundProblemPtr& problem, const Survey::Entry& entry) {
  INFO("steps: ", text_of(survey.trial.problem, entry.steps));
  const CheckResult result = check_story(problem, entry.steps, survey.options);
  require_ruling(result, entry.ruling);
  if (entry.ruling.flaw != Flaw::none) return;
  int thwarted = 0;
  int turned = 0;
  for (const Step& step : result.story.steps) {
    for (const ChangeOfMind& change : step.changes) ++(change.adopted.empty() ? thwarted : turned);
  }
  REQUIRE(thwarted == entry.thwarted);
  REQUIRE(turned == entry.turned);
}

TEST_CASE("verdicts, changes of mind, stories and counts under commitment are the reference's, in every model") {
  int problems = 0;
  int with_thwarting = 0;
  int with_turning = 0;
  int with_binding = 0;
  for_all_kinds(150, [&](Trial& trial) {
    Survey survey(trial);
    const GroundProblemPtr problem = must(ground(trial.problem));
    SearchOptions& options = survey.options;
    const auto changes_mind = [](const Survey::Entry& entry) { return entry.thwarted + entry.turned > 0; };
    std::vector<Survey::Entry> changing;
    std::ranges::copy_if(survey.entries, std::back_inserter(changing), changes_mind);
    for (const BeliefModel model : belief_models) {
      options.beliefs = model;
      INFO(fmt::format("character {}, epistemic {}, player '{}', model {}", options.limits.character,
                       options.limits.epistemic, options.player, static_cast<int>(model)));
      for (int sample = 0; sample < 4; ++sample) {
        compare_check(survey, problem, trial.dice.pick(survey.entries));
        if (!changing.empty()) compare_check(survey, problem, trial.dice.pick(changing));
      }
      compare_space(survey, problem);
      compare_plans(survey, problem);
    }
    const auto explained = [&] {
      return measure_space(problem, {.depth = Survey::depth, .search = options}).depths.back().explained;
    };
    const std::string when_committed = explained();
    options.mind.commitment = false;
    ++problems;
    with_binding += explained() != when_committed ? 1 : 0;
    with_thwarting += std::ranges::any_of(changing, &Survey::Entry::thwarted) ? 1 : 0;
    with_turning += std::ranges::any_of(changing, &Survey::Entry::turned) ? 1 : 0;
  });
  INFO(problems, " ", with_binding, " ", with_thwarting, " ", with_turning);
  CHECK(with_binding >= problems / 20);
  CHECK(with_thwarting >= problems / 20);
  CHECK(with_turning >= problems / 100);
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
