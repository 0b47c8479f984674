// grid.hpp: turns a grid file into its cells.
#pragma once

#include <filesystem>
#include <vector>

#include "cell.hpp"

namespace intrigue::sweep {

inline constexpr std::size_t most_cells = 100'000;

/// The cells in grid order, each once. Every problem has been loaded. Throws `cli::BadInput`.
[[nodiscard]] std::vector<Cell> read_grid(const std::filesystem::path& path);

}  // namespace intrigue::sweep
