// search/reasons.hpp: what counts as a reason to act. The search for explanations is written over this policy.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

#include "intrigue/search/estimator.hpp"
#include "intrigue/search/surfaces.hpp"

namespace intrigue {

/// All that a policy needs to know about a plan in the making. It is part of every memo key, so a policy with state
/// that changes, such as traits, interns that state here.
enum class AimId : std::uint32_t {};
inline constexpr AimId no_aim{UINT32_MAX};

template <class Policy>
concept Reasons = requires(Policy policy, CharacterId who, SurfaceId surface, ActionId action, AimId aim,
                           typename Policy::Gain gain) {
  /// Whether going from the first surface to the second is a reason in itself.
  { policy.pays_off(who, surface, surface) } -> std::same_as<bool>;
  /// What a plan from here must achieve; `no_aim` if nothing would do.
  { policy.aim(who, surface, Company::hasty) } -> std::same_as<AimId>;
  /// What it must achieve if it goes on past a surface.
  { policy.passing(aim, surface, Company::hasty) } -> std::same_as<AimId>;
  /// What a plan that ends here gains, if it succeeds.
  { policy.success(aim, surface) } -> std::same_as<std::optional<typename Policy::Gain>>;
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

  bool pays_off(CharacterId who, SurfaceId before, SurfaceId after) {
    return surfaces_.utility(after, who) > surfaces_.utility(before, who);
  }

  AimId aim(CharacterId who, SurfaceId surface, Company company) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const double utility = surfaces_.utility(surface, who);
    return utility < infinity ? intern({who, std::nextafter(utility, infinity), company}) : no_aim;
  }

  AimId passing(AimId id, SurfaceId surface, Company company) {
    const Target target = target_of(id);
    if (!(surfaces_.utility(surface, target.who) < target.least)) return aim(target.who, surface, company);
    return company == target.company ? id : intern({target.who, target.least, company});
  }

  std::optional<Gain> success(AimId id, SurfaceId surface) {
    const double utility = surfaces_.utility(surface, target_of(id).who);
    return utility >= target_of(id).least ? std::optional(utility) : std::nullopt;
  }

  bool does_as_well(CharacterId who, SurfaceId surface, Gain gain) { return surfaces_.utility(surface, who) >= gain; }
  bool allows(AimId id, ActionId action) { return estimator_.allows(target_of(id), action); }
  bool may_matter(ActionId action) { return estimator_.causes().may_matter(action); }
  Estimate estimate(AimId id, SurfaceId surface) {
    return estimator_.estimate(id_at<TargetId>(index(id)), surfaces_.values(surface));
  }

 private:
  AimId intern(const Target& target) { return id_at<AimId>(index(estimator_.intern(target))); }
  [[nodiscard]] const Target& target_of(AimId id) const { return estimator_[id_at<TargetId>(index(id))]; }

  Surfaces& surfaces_;
  Estimator& estimator_;
};

}  // namespace intrigue
