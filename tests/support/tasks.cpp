#include "support/tasks.hpp"

#include <boost/tokenizer.hpp>
#include <fstream>
#include <map>

#include "support/stories.hpp"

namespace intrigue::testing {
namespace {

std::vector<std::string> read_cells(std::istream& file) {
  std::string line;
  std::getline(file, line);
  if (line.ends_with('\r')) line.pop_back();
  const boost::tokenizer<boost::escaped_list_separator<char>> cells(line);
  return {cells.begin(), cells.end()};
}

Task make_task(std::map<std::string, std::string>& row, const std::filesystem::path& folder) {
  Task task;
  task.name = row["task"];
  task.problem = row.contains("file") ? folder / row["file"] : folder / "problems" / (row["problem"] + ".txt");
  task.options.goal = std::stod(row["goal"]);
  task.options.limits = {.author = std::stoi(row["author_limit"]),
                         .character = std::stoi(row["character_limit"]),
                         .epistemic = std::stoi(row["epistemic_limit"])};
  // Only a guard against hanging, so that a slow machine or a sanitizer fails nothing.
  task.options.budget.time = std::chrono::minutes(10);
  task.solvable = row["solvable"] != "no";
  if (!row["shortest"].empty()) task.shortest = std::stoul(row["shortest"]);
  return task;
}

}  // namespace

std::vector<Task> read_tasks(const std::filesystem::path& folder) {
  std::ifstream file(folder / "tasks.csv");
  const auto columns = read_cells(file);
  std::vector<Task> tasks;
  for (auto cells = read_cells(file); !cells.empty(); cells = read_cells(file)) {
    REQUIRE(cells.size() == columns.size());
    std::map<std::string, std::string> row;
    for (std::size_t i = 0; i < cells.size(); ++i) row[columns[i]] = cells[i];
    tasks.push_back(make_task(row, folder));
  }
  REQUIRE_FALSE(tasks.empty());
  return tasks;
}

void check_task(const Task& task) {
  INFO("task ", task.name);
  const GroundProblemPtr problem = load_file(task.problem);
  const SearchResult result = plan(problem, task.options);
  CHECK(result.status == (task.solvable ? Progress::found : Progress::none));
  if (result.status != Progress::found) return;

  const Story& story = result.stories.at(0);
  INFO("story ", to_line(story));
  if (task.options.shortest) {
    CHECK(result.shortest_proved);
    CHECK(story.steps.size() == task.shortest.value_or(0));
  }
  SearchOptions used = task.options;
  used.limits = result.limits;
  const CheckResult checked = check_story(problem, calls(story), used);
  CHECK_MESSAGE(checked.verdict == Verdict::valid, checked.reason);
  CHECK(checked.needless_steps.empty());
  CHECK(checked.needless_steps_known);
}

}  // namespace intrigue::testing
