// Other people's problems in a scene. These tests run when INTRIGUE_CORPUS_DIR exists.
#include "reference/trial.hpp"
#include "support/stories.hpp"
#include "support/tasks.hpp"

namespace intrigue::testing {
namespace {

TEST_SUITE("corpus") {
  TEST_CASE("every published solution plays through and reaches its goal" *
            doctest::skip(!std::filesystem::exists(INTRIGUE_CORPUS_DIR "/sabre"))) {
    const std::filesystem::path folder = INTRIGUE_CORPUS_DIR "/sabre";
    for (const Task& task : read_tasks(folder)) {
      const GroundProblemPtr problem = load_file(task.problem);
      const Source solution = must(read_source(folder / "solutions" / (task.name + ".txt")));
      for (const BeliefModel model : reference::belief_models) {
        INFO("task ", task.name, ", model ", model);
        Scene scene(problem, model);
        for (const ActionCall& call : calls(problem, solution.text)) REQUIRE_FALSE(scene.act(call).has_value());
        const Value utility = must(scene.ask(declared(*problem).author_utility.value()));
        CHECK((utility.is_true() ? 1 : utility.as_number()) >= task.options.goal.value());
      }
    }
  }
}

}  // namespace
}  // namespace intrigue::testing
