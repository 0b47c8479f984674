// support/tasks.hpp: checks the planner against a list of tasks with known answers.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "intrigue/search/options.hpp"

namespace intrigue::testing {

struct Task {
  std::string name;
  std::filesystem::path problem;
  /// The goal and limits.
  SearchOptions options;
  bool solvable = true;
  std::optional<std::size_t> shortest;
};

/// Reads `tasks.csv` in the folder.
std::vector<Task> read_tasks(const std::filesystem::path& folder);

/// Plans with the task's options. The answer must be as listed, and a story must be valid and minimal, and of the
/// listed length if the options ask for the shortest.
void check_task(const Task& task);

}  // namespace intrigue::testing
