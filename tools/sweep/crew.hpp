// crew.hpp: shares cells out among threads and processes. Rank 0 hands them out one at a time, and works too.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "cell.hpp"
#include "cluster.hpp"

namespace intrigue::sweep {

/// For rank 0: runs `jobs` cells at a time in each process, and calls `finished` on this thread as each ends. Returns
/// false after Ctrl-C, dropping the cells that were under way.
bool lead(Cluster& cluster, const std::vector<Cell>& cells, std::size_t jobs,
          const std::function<void(const Cell&, const Fields&)>& finished);

/// For the other ranks, which read no files: runs what rank 0 sends. Returns false after Ctrl-C.
bool follow(Cluster& cluster);

}  // namespace intrigue::sweep
