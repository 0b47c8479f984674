// Each file in this folder makes one point about the language; tasks.csv gives the answers.
#include <doctest/doctest.h>

#include "support/tasks.hpp"

namespace intrigue::testing {
namespace {

TEST_CASE("every case has its listed answer and shortest length, under every belief model") {
  for (Task task : read_tasks(INTRIGUE_SOURCE_DIR "/tests/cases")) {
    for (const auto beliefs : {BeliefModel::history, BeliefModel::plain_history, BeliefModel::state_graph}) {
      for (const bool shortest : {false, true}) {
        CAPTURE(beliefs);
        CAPTURE(shortest);
        task.options.beliefs = beliefs;
        task.options.shortest = shortest;
        check_task(task);
      }
    }
  }
}

}  // namespace
}  // namespace intrigue::testing
