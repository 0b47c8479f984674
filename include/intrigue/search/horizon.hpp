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
  /// Most steps in what they hope or fear, however few are left for their plan. 0 where that plays no part.
  std::uint32_t outlook = 0;
  /// Try only the plans in which each step helps, or leads to the next. Then `no` means only that none was found.
  bool eager = false;

  friend bool operator==(const Horizon&, const Horizon&) = default;

  /// Each level down loses a step, so without an outlook a greater reach than `steps` changes nothing.
  [[nodiscard]] static Horizon of(std::uint32_t steps, std::uint32_t reach, std::uint32_t outlook = 0,
                                  bool eager = false) {
    return reach == 0 ? Horizon{} : Horizon{steps, outlook == 0 ? std::min(steps, reach) : reach, outlook, eager};
  }
  /// For the steps of a story.
  [[nodiscard]] static Horizon of(const Limits& limits, bool has_outlook = false) {
    const auto budget = static_cast<std::uint32_t>(limits.character);
    // A personality asks who else would agree to a step, which takes a reach even where no plan is made.
    if (budget == 0 && has_outlook) return {0, static_cast<std::uint32_t>(limits.epistemic)};
    return of(std::max(budget, 1U) - 1, static_cast<std::uint32_t>(limits.epistemic), has_outlook ? budget : 0);
  }
  /// For the others who consent to the first expected step.
  [[nodiscard]] Horizon inner() const { return of(steps - 1, reach - 1, outlook, eager); }
  /// For what is expected after that step.
  [[nodiscard]] Horizon later() const { return of(steps - 1, reach, outlook, eager); }
  /// For the others who consent to the step itself, as this mind imagines them. The reach must be above 0.
  [[nodiscard]] Horizon beside() const { return reach == 1 ? Horizon{} : Horizon{steps, reach - 1, outlook, eager}; }
  [[nodiscard]] Horizon eagerly(bool on = true) const { return {steps, reach, outlook, on}; }
  [[nodiscard]] Horizon without_outlook() const { return of(steps, reach, 0, eager); }
  [[nodiscard]] Company company() const { return reach > 1 ? Company::patient : Company::hasty; }
};

}  // namespace intrigue
