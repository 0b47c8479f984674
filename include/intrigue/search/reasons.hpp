// search/reasons.hpp: what counts as a reason to act. The search for explanations is written over this policy.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

#include "intrigue/search/estimator.hpp"
#include "intrigue/search/horizon.hpp"
#include "intrigue/search/surfaces.hpp"

namespace intrigue {

/// All that a policy needs to know about a plan in the making. It is part of every memo key, so a policy with state
/// that changes interns that state here.
enum class AimId : std::uint32_t {};
inline constexpr AimId no_aim{UINT32_MAX};

/// A step of an imagined plan. The world after it is made only if a policy asks for it.
struct Stride {
  WorldId from;
  ActionId action;
  SurfaceId after;
};

/// A policy may also have
/// - `judge()`, which says in the explainer's place whether others consent to the steps of a plan;
/// - `matches(aim, world, steps, gain, horizon)`, which says whether a subsequence defeats a plan. Then `does_as_well`
///   only picks the ones to ask about, and any call may search: its result means nothing if the meter has refused.
template <class Policy>
concept Reasons = requires(Policy policy, CharacterId who, WorldId world, SurfaceId surface, Stride stride,
                           ActionId action, AimId aim, Horizon horizon, typename Policy::Gain gain) {
  /// Whether the step is a reason in itself.
  { policy.pays_off(who, stride, horizon) } -> std::same_as<bool>;
  /// What a plan from here must achieve; `no_aim` if nothing would do.
  { policy.aim(who, world, horizon) } -> std::same_as<AimId>;
  /// What it must achieve if it goes on past a step.
  { policy.passing(aim, stride, horizon) } -> std::same_as<AimId>;
  /// What a plan that ends with this step gains, if it succeeds.
  { policy.success(aim, stride, horizon) } -> std::same_as<std::optional<typename Policy::Gain>>;
  /// Whether those two cost more than another's reason, so that they should be asked second.
  { policy.is_costly(aim) } -> std::same_as<bool>;
  /// Whether a subsequence that ends here defeats a plan with that gain.
  { policy.does_as_well(who, surface, gain) } -> std::same_as<bool>;
  { policy.allows(aim, action) } -> std::same_as<bool>;
  /// False only if whatever can follow the action can be had as well without it.
  { policy.may_matter(action) } -> std::same_as<bool>;
  /// A lower bound on the steps to success.
  { policy.estimate(aim, surface) } -> std::same_as<Estimate>;
};

/// Sabre's rule: a reason is a plan that raises one's utility above all that it has been along the way.
class UtilityReasons {
 public:
  using Gain = double;

  UtilityReasons(Surfaces& surfaces, Estimator& estimator) : surfaces_(surfaces), estimator_(estimator) {}

  bool pays_off(CharacterId who, const Stride& stride, Horizon /*horizon*/) {
    return surfaces_.utility(stride.after, who) > surfaces_.utility(surfaces_.of(stride.from), who);
  }

  AimId aim(CharacterId who, WorldId world, Horizon horizon) { return above(who, surfaces_.of(world), horizon); }

  AimId passing(AimId id, const Stride& stride, Horizon horizon) {
    const Target target = target_of(id);
    if (!(surfaces_.utility(stride.after, target.who) < target.bound)) return above(target.who, stride.after, horizon);
    return horizon.company() == target.company ? id : intern({target.who, target.bound, horizon.company()});
  }

  std::optional<Gain> success(AimId id, const Stride& stride, Horizon /*horizon*/) {
    const double utility = surfaces_.utility(stride.after, target_of(id).who);
    return utility >= target_of(id).bound ? std::optional(utility) : std::nullopt;
  }

  static bool is_costly(AimId /*aim*/) { return false; }
  bool does_as_well(CharacterId who, SurfaceId surface, Gain gain) { return surfaces_.utility(surface, who) >= gain; }
  bool allows(AimId id, ActionId action) { return estimator_.allows(target_of(id), action); }
  bool may_matter(ActionId action) { return estimator_.causes().may_matter(action); }
  Estimate estimate(AimId id, SurfaceId surface) {
    return estimator_.estimate(id_at<TargetId>(index(id)), surfaces_.values(surface));
  }

 private:
  AimId above(CharacterId who, SurfaceId surface, Horizon horizon) {
    const std::optional<Target> target = beyond(who, surfaces_.utility(surface, who), Way::up, horizon.company());
    return target ? intern(*target) : no_aim;
  }
  AimId intern(const Target& target) { return id_at<AimId>(index(estimator_.intern(target))); }
  [[nodiscard]] const Target& target_of(AimId id) const { return estimator_[id_at<TargetId>(index(id))]; }

  Surfaces& surfaces_;
  Estimator& estimator_;
};

}  // namespace intrigue
