// ground/ground.hpp: turns a problem into the form that searches run on.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "intrigue/lang/diagnostic.hpp"
#include "intrigue/lang/problem.hpp"

namespace intrigue {

struct GroundProblem;

/// Immutable, so any number of searches and threads may share one.
using GroundProblemPtr = std::shared_ptr<const GroundProblem>;

/// A problem past either of these is refused.
inline constexpr std::size_t most_ground_events = 500'000;
inline constexpr std::size_t most_grounding_steps = 200'000'000;

struct GroundOptions {
  /// Properties that the host may set at any time, to any value, in any mind. They are never folded as static.
  std::vector<PropertyId> host_properties{};
  /// Asked now and then. Once it returns true, grounding ends with an error.
  std::function<bool()> should_stop{};
};

Result<GroundProblemPtr> ground(Problem problem, const GroundOptions& options = {});

/// The problem that this was ground from.
[[nodiscard]] const Problem& declared(const GroundProblem& problem);

/// What is left after static facts and unreachable events are dropped.
struct GroundSize {
  std::size_t fluents = 0;
  std::size_t actions = 0;
  std::size_t triggers = 0;
};
[[nodiscard]] GroundSize size_of(const GroundProblem& problem);

}  // namespace intrigue
