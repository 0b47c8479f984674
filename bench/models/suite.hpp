// suite.hpp: registers every cell with Google benchmark.
#pragma once

#include <string>
#include <vector>

#include "workloads.hpp"

namespace intrigue::bench {

struct Task {
  std::string name;
  Subject subject;
};

struct Settings {
  Cap cap;
  /// A quicker cell is repeated for this long.
  double min_seconds = 0.02;
  std::vector<Task> tasks;
};

/// Cells are named `WORKLOAD/MODEL/agents:N/beliefs:N/story:N` or `WORKLOAD/MODEL/task:NAME`. The label is the status.
void register_suite(const Settings& settings);

}  // namespace intrigue::bench
