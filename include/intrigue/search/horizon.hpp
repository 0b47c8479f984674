// search/horizon.hpp: the limits, as they stand for one step of one mind's plan.
#pragma once

#include <algorithm>
#include <cstdint>

#include "intrigue/search/estimator.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue {

/// How far someone may look when a step is explained for them.
struct Horizon {
  /// Most steps that they may expect after it.
  std::uint32_t steps = 0;
  /// Levels of mind, theirs included, at which plans may still be made. At 0 a step must pay off at once.
  std::uint32_t reach = 0;
  /// Try only the plans in which each step helps, or leads to the next. Then `no` means only that none was found.
  bool eager = false;

  friend bool operator==(const Horizon&, const Horizon&) = default;

  /// Each level down loses a step, so a greater reach than `steps` changes nothing.
  [[nodiscard]] static Horizon of(std::uint32_t steps, std::uint32_t reach, bool eager = false) {
    return reach == 0 ? Horizon{} : Horizon{steps, std::min(steps, reach), eager};
  }
  /// For the steps of a story.
  [[nodiscard]] static Horizon of(const Limits& limits) {
    return of(static_cast<std::uint32_t>(std::max(limits.character - 1, 0)),
              static_cast<std::uint32_t>(limits.epistemic));
  }
  /// For the others who consent to the first expected step.
  [[nodiscard]] Horizon inner() const { return of(steps - 1, reach - 1, eager); }
  /// For what is expected after that step.
  [[nodiscard]] Horizon later() const { return of(steps - 1, reach, eager); }
  [[nodiscard]] Horizon eagerly(bool on = true) const { return {steps, reach, on}; }
  [[nodiscard]] Company company() const { return reach > 1 ? Company::patient : Company::hasty; }
};

}  // namespace intrigue
