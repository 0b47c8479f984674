// cluster.hpp: passes messages between the processes that `mpirun` started.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace intrigue::sweep {

struct Message {
  int rank = 0;  ///< The other process.
  std::vector<std::uint8_t> bytes{};
};

/// Outside `mpirun`, a cluster of one, which has nobody to send to. Use it from the main thread.
class Cluster {
 public:
  virtual ~Cluster() = default;

  /// Neither waits.
  virtual void send(Message /*message*/) {}  // NOLINT(performance-unnecessary-value-param): overrides keep it.
  virtual std::optional<Message> receive() { return {}; }
  /// Waits until all have called it. If a process ends without it, `mpirun` ends the rest.
  virtual void leave() {}

  int rank = 0;
  int size = 1;
};

[[nodiscard]] bool under_mpirun();
/// Throws `cli::BadInput` under `mpirun` if the program was built without MPI.
[[nodiscard]] std::unique_ptr<Cluster> join_cluster();

}  // namespace intrigue::sweep
