// cell.hpp: one run of a sweep, from its settings to its results.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "intrigue/ground/ground.hpp"
#include "intrigue/search/generate.hpp"
#include "intrigue/search/space.hpp"

namespace intrigue::sweep {

/// Text by column. A column that is left out is empty.
using Fields = std::map<std::string, std::string>;

struct Cell {
  std::shared_ptr<const Source> source;
  Fields settings;
};

/// One direction of the grid.
struct Axis {
  std::string column;
  /// Stores a value in the options that the axis was made for.
  cli::Reader reader;
  /// The value when the grid gives none.
  std::string otherwise{};
  /// Whether values hold names from the problem, in which case matters.
  bool keeps_case = false;
};

enum class Workload : std::uint8_t { plan, shortest, space };

struct Work {
  Workload workload = Workload::plan;
  SpaceOptions options{};
};

/// Every option that the commands `plan` and `space` share is an axis, as are the workload and the depth.
[[nodiscard]] std::vector<Axis> work_axes(Work& work);
inline constexpr std::string_view generator_prefix = "generate_";
[[nodiscard]] std::vector<Axis> generator_axes(GenerateOptions& options);
/// Stores the settings that belong to these axes. They must be valid.
void store(const Fields& settings, const std::vector<Axis>& axes);

/// The columns that tell one cell from another.
[[nodiscard]] const std::vector<std::string>& setting_columns();
/// `status` is first.
[[nodiscard]] const std::vector<std::string>& result_columns();

/// Parses and grounds, with the warnings of both. Setting `cancel` makes it fail.
[[nodiscard]] Result<GroundProblemPtr> load(const Source& source, const std::atomic<bool>& cancel);
/// The results. They mean nothing once `cancel` is set.
[[nodiscard]] Fields run(const Cell& cell, const std::atomic<bool>& cancel);

}  // namespace intrigue::sweep
