// trial.hpp: runs a piece of work once, within a cap on time and memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace intrigue::bench {

struct Cap {
  double seconds = 1.5;
  std::size_t megabytes = 1024;

  [[nodiscard]] std::size_t bytes() const { return megabytes << 20U; }
};

enum class Status : std::uint8_t { done, time_cap, memory_cap, skipped, error };

/// Unless the status is `done`, the figures are lower bounds and there is no answer.
struct Outcome {
  Status status = Status::done;
  double seconds = 0;
  std::size_t peak_bytes = 0;
  std::uint64_t nodes = 0;
  std::uint64_t worlds = 0;
  /// A number on which all models must agree.
  double answer = 0;
};

/// Fills in all but the time. What it has written when it is killed is kept.
using Work = std::function<void(Outcome&)>;

Outcome run_here(const Work& work);

/// In a child process, killed soon after the cap: one step of an eager model can outlast any budget.
Outcome run_guarded(const Work& work, const Cap& cap);

}  // namespace intrigue::bench
