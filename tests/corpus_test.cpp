// Other people's problems, which are not part of this repository. These tests run when INTRIGUE_CORPUS_DIR exists.
#include "support/stories.hpp"
#include "support/tasks.hpp"

namespace intrigue::testing {
namespace {

std::filesystem::path corpus(const char* part) { return std::filesystem::path(INTRIGUE_CORPUS_DIR) / part; }

doctest::skip unless_present(const char* part) { return doctest::skip(!std::filesystem::exists(corpus(part))); }

TEST_SUITE("corpus") {
  TEST_CASE("every field task has its listed answer and shortest length" * unless_present("field")) {
    for (Task task : read_tasks(corpus("field"))) {
      check_task(task);
      task.options.shortest = true;
      check_task(task);
    }
  }

  TEST_CASE("every Sabre benchmark task gets a valid, minimal story" * unless_present("sabre")) {
    const auto tasks = read_tasks(corpus("sabre"));
    CHECK(tasks.size() == 27);
    for (const Task& task : tasks) check_task(task);
  }

  TEST_CASE("slices change no story, even one that takes several drafts" * unless_present("sabre")) {
    for (Task task : read_tasks(corpus("sabre"))) {
      INFO("task ", task.name);
      const GroundProblemPtr problem = load_file(task.problem);
      task.options.seed = 4;
      StorySearch search(problem, task.options);
      while (search.advance({.steps = 37}) == Progress::running) {
      }
      CHECK(to_tree(search.result().stories.at(0)) == to_tree(plan(problem, task.options).stories.at(0)));
    }
  }

  TEST_CASE("every published solution is accepted" * unless_present("sabre")) {
    for (const Task& task : read_tasks(corpus("sabre"))) {
      INFO("task ", task.name);
      const GroundProblemPtr problem = load_file(task.problem);
      const Source solution = must(read_source(corpus("sabre") / "solutions" / (task.name + ".txt")));
      const CheckResult result = check_story(problem, calls(problem, solution.text), task.options);
      CHECK_MESSAGE(result.verdict == Verdict::valid, result.reason);
    }
  }
}

}  // namespace
}  // namespace intrigue::testing
