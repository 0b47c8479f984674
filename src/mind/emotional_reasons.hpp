// mind/emotional_reasons.hpp: the policy under which Joy, Relief, HappyFor and Gloating are reasons to act.
//
// A reason must fire at some step, and hold from the plan's first world to its last, which gives its strength. A
// subsequence defeats a plan only if it has every reason at least as strongly.
#pragma once

#include <absl/container/inlined_vector.h>

#include <optional>
#include <span>
#include <vector>

#include "intrigue/search/reasons.hpp"
#include "mind/appraiser.hpp"

namespace intrigue {

class EmotionalReasons {
 public:
  /// The strength of each reason: Joy, Relief, then one for each of the character's regards.
  enum class Gain : std::uint32_t {};

  EmotionalReasons(Appraiser& appraiser, Consent& judge)
      : appraiser_(appraiser), shop_(appraiser.shop()), judge_(judge) {}

  Consent& judge() { return judge_; }

  bool pays_off(CharacterId who, const Stride& stride, Horizon horizon);
  AimId aim(CharacterId who, WorldId world, Horizon horizon);
  AimId passing(AimId aim, const Stride& stride, Horizon horizon);
  std::optional<Gain> success(AimId aim, const Stride& stride, Horizon horizon);
  bool matches(AimId aim, WorldId world, std::span<const ActionId> steps, Gain gain, Horizon horizon);
  [[nodiscard]] bool is_costly(AimId aim) const { return security_at_start(aims_[aim]).fear() > 0; }
  static bool does_as_well(CharacterId /*who*/, SurfaceId /*surface*/, Gain /*gain*/) { return true; }
  [[nodiscard]] bool allows(AimId /*aim*/, ActionId action) const {
    return !shop_.problem.actions[action].consenting.empty();
  }
  bool may_matter(ActionId action) { return shop_.estimator.causes().may_matter(action); }
  Estimate estimate(AimId aim, SurfaceId surface);

  /// False only if the step opens no plan with a reason. It does no search.
  bool may_open(const Choice& choice);
  /// The reasons of the plan that `steps` make from the standpoint.
  std::vector<Emotion> motives(const Standpoint& start, std::span<const ActionId> steps);

  [[nodiscard]] std::size_t bytes() const { return aims_.bytes() + gains_.bytes(); }

 private:
  /// What one reason is measured from, and whether it has fired. Numbers are kept as their bits, to be interned.
  struct Thread {
    std::uint64_t start;
    std::uint32_t fired;
    CharacterId who;

    friend bool operator==(const Thread&, const Thread&) = default;
  };
  /// In the order of `Gain`. Joy starts from the utility, Relief from the lowest expected, a regard from the other's.
  using Threads = std::span<const Thread>;
  using Strengths = absl::InlinedVector<double, 8>;

  static double start_of(const Thread& thread) { return std::bit_cast<double>(thread.start); }
  static Security security_at_start(Threads threads) { return {start_of(threads[0]), start_of(threads[1])}; }
  [[nodiscard]] const Role& role_of(Threads threads) const { return appraiser_.cast().roles[threads[0].who]; }
  AimId begin(CharacterId who, SurfaceId surface, double lowest);
  Strengths strengths(AimId aim, WorldId world, Horizon horizon);
  Strengths strengths_after(AimId aim, WorldId world, std::span<const ActionId> steps, Horizon horizon);
  /// The strength of the reason at `position` if it has fired, for Joy or a regard.
  double fortune(Threads threads, std::size_t position, SurfaceId surface);

  Appraiser& appraiser_;
  Workshop& shop_;
  Consent& judge_;
  Interner<AimId, Thread> aims_;
  Interner<Gain, std::uint64_t> gains_;
};

}  // namespace intrigue
