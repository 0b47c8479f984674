#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "reference/judge.hpp"
#include "reference/trial.hpp"
#include "support/stories.hpp"
#include "support/tasks.hpp"

namespace intrigue::testing {
namespace {

using reference::belief_models;

/// `sequences explained goals` for each depth.
std::vector<std::string> counts(const Space& space) {
  REQUIRE(space.complete());
  std::vector<std::string> rows;
  rows.reserve(space.depths.size());
  for (const SpaceDepth& row : space.depths) {
    rows.push_back(fmt::format("{} {} {}", row.sequences, row.explained, row.goals));
  }
  return rows;
}

constexpr const char* lamps = R"(
  entity Ann : character; entity A : lamp; entity B : lamp; entity C : lamp;
  property lit(l : lamp) : boolean;
  action flip(Ann, l : lamp) { effect: lit(l) = (!lit(l)); consenting: Ann; };
  utility(): lit(A) & lit(B);
  utility(Ann): (if(lit(A)) 1 else 0) + (if(lit(B)) 1 else 0);)";

TEST_SUITE_BEGIN("space");

TEST_CASE("each depth counts the executable sequences, the explained ones and those at the goal") {
  CHECK(counts(measure_space(load(lamps), {.depth = 3})) ==
        std::vector<std::string>{"1 1 0", "3 2 0", "9 2 2", "27 0 0"});
}

TEST_CASE("counts stay exact past 128 bits") {
  for (const BeliefModel model : {BeliefModel::history, BeliefModel::state_graph}) {
    const Space space = measure_space(load(lamps), {.depth = 100, .search = {.beliefs = model}});
    CHECK(space.depths.back().sequences == "515377520732011331036461129765621272702107522001");
    CHECK(space.depths.back().nodes == 8);
  }
}

TEST_CASE("plain history has a node for each sequence") {
  const Space space = measure_space(load(lamps), {.depth = 4, .search = {.beliefs = BeliefModel::plain_history}});
  CHECK(space.depths.back().nodes == 1 + 3 + 9 + 27 + 81);
}

TEST_CASE("a space that runs out of budget keeps the depths that it finished, and says so") {
  const Space space =
      measure_space(load(lamps), {.depth = 9,
                                  .search = {.budget = {.nodes_visited = 6}, .beliefs = BeliefModel::plain_history},
                                  .keep_graph = true});
  CHECK(space.shortfall == Shortfall::nodes_visited);
  CHECK(space.depths.size() == 3);
  CHECK(space.graph.nodes.size() == 13);
  CHECK(space.graph.edges.size() == 12);
}

TEST_CASE("the graph marks goals and unexplained steps, and names stay text") {
  const auto problem = load(R"(entity A"n\n : character; property p() : boolean; utility(): p();
    action go(who : character) { precondition: !p(); effect: p(); consenting: who; };)");
  const SpaceGraph graph = measure_space(problem, {.depth = 2, .keep_graph = true}).graph;
  CHECK(to_dot(graph).find(R"x(1 [depth=1, shape=doublecircle];
  0 -> 1 [label="go(A\"n\\n)", style=dashed)x") != std::string::npos);
  CHECK(to_graphml(graph).find(R"x(<data key="action">go(A"n\n)</data><data key="explained">false</data>)x") !=
        std::string::npos);
}

void count_by_reference(reference::Trial& trial, reference::Judge& judge, reference::Sequence& steps,
                        const reference::World& world, std::vector<std::array<int, 3>>& rows) {
  const reference::Flaw flaw = judge.rule_on(steps).flaw;
  auto& [sequences, explained, goals] = rows[steps.size()];
  ++sequences;
  explained += flaw == reference::Flaw::unexplained_step ? 0 : 1;
  goals += flaw == reference::Flaw::none ? 1 : 0;
  if (steps.size() + 1 == rows.size()) return;
  for (const ActionCall& call : trial.rules.actions()) {
    if (!trial.rules.is_possible(world, call)) continue;
    steps.push_back(call);
    count_by_reference(trial, judge, steps, trial.rules.next(world, call), rows);
    steps.pop_back();
  }
}

TEST_CASE("every model counts what the reference lists, on random problems") {
  reference::for_random_problems(120, [](reference::Trial& trial) {
    const Limits limits{.character = trial.dice.between(1, 3), .epistemic = trial.dice.between(0, 2)};
    reference::Judge judge(
        trial.rules,
        {.character_limit = limits.character, .epistemic_limit = limits.epistemic, .most_transitions = 100'000});
    std::vector<std::array<int, 3>> rows(4);
    reference::Sequence steps;
    count_by_reference(trial, judge, steps, trial.rules.start(), rows);
    std::vector<std::string> expected;
    expected.reserve(rows.size());
    for (const auto& row : rows) expected.push_back(fmt::to_string(fmt::join(row, " ")));
    const GroundProblemPtr problem = must(ground(trial.problem));
    for (const BeliefModel model : belief_models) {
      for (const bool keep_graph : {false, true}) {
        const SpaceOptions options{
            .depth = 3, .search = {.limits = limits, .beliefs = model}, .keep_graph = keep_graph};
        REQUIRE(counts(measure_space(problem, options)) == expected);
      }
    }
  });
}

void compare_models(const std::filesystem::path& folder, std::uint32_t depth, int most_character_limit) {
  for (Task task : read_tasks(folder)) {
    INFO("task ", task.name);
    const GroundProblemPtr problem = load_file(task.problem);
    task.options.limits.character = std::min(task.options.limits.character, most_character_limit);
    const auto expected = counts(measure_space(problem, {.depth = depth, .search = task.options}));
    for (const BeliefModel model : {BeliefModel::plain_history, BeliefModel::state_graph}) {
      task.options.beliefs = model;
      CHECK(counts(measure_space(problem, {.depth = depth, .search = task.options})) == expected);
    }
  }
}

TEST_CASE("the models count the same on the cases") { compare_models(INTRIGUE_SOURCE_DIR "/tests/cases", 4, 5); }

TEST_CASE("the models count the same on the corpus" * doctest::skip(!std::filesystem::exists(INTRIGUE_CORPUS_DIR))) {
  compare_models(INTRIGUE_CORPUS_DIR "/sabre", 2, 4);
  compare_models(INTRIGUE_CORPUS_DIR "/field", 3, 4);
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
