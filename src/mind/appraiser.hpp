// mind/appraiser.hpp: the twelve emotions of Shirvani, Ware and Baker (2023), as a character's beliefs change.
#pragma once

#include <vector>

#include "mind/cast.hpp"
#include "mind/expectations.hpp"

namespace intrigue {

/// A character's utility, and the lowest that they expect.
struct Security {
  double utility;
  double lowest;

  [[nodiscard]] double fear() const { return utility > lowest ? utility - lowest : 0; }
};

/// The drop in fear, if the worst is now less bad.
[[nodiscard]] inline double relief(Security before, Security after) {
  return after.lowest > before.lowest && after.fear() < before.fear() ? before.fear() - after.fear() : 0;
}

/// HappyFor (`up`) or Gloating (`down`), from the changes in one's own utility and in the other's.
[[nodiscard]] inline double gladness(Way way, double own_change, double other_change) {
  const double amount = static_cast<int>(way) * other_change;
  return own_change >= 0 && amount > 0 ? amount : 0;
}

/// Intensities are 0 where there is no such emotion. Any result means nothing if the meter has refused.
class Appraiser {
 public:
  Appraiser(Workshop& shop, const Cast& cast) : shop_(shop), cast_(cast), expectations_(shop) {}

  double utility(WorldId world, CharacterId who) { return shop_.surfaces.utility(shop_.surfaces.of(world), who); }
  double change(WorldId before, WorldId after, CharacterId who) { return utility(after, who) - utility(before, who); }
  Security security(const Standpoint& at) { return {utility(at.world, at.who), furthest(at, Way::down)}; }
  /// The expected plan that has come true, if the utility has moved that way.
  Expectations::ProspectId fulfilled(const Standpoint& before, WorldId after, Way way);

  /// All of them, or only those that rest on no expectation.
  std::vector<Emotion> emotions(const Standpoint& before, WorldId after, bool with_expectations);
  [[nodiscard]] Emotion emotion(EmotionKind kind, CharacterId who, double intensity, CharacterId toward = nobody,
                                Expectations::ProspectId prospect = Expectations::no_prospect) const;

  [[nodiscard]] Workshop& shop() const { return shop_; }
  [[nodiscard]] const Cast& cast() const { return cast_; }
  Expectations& expectations() { return expectations_; }
  [[nodiscard]] const Expectations& expectations() const { return expectations_; }

 private:
  /// The highest or lowest utility that they expect, or else the present one.
  double furthest(const Standpoint& at, Way way);

  Workshop& shop_;
  const Cast& cast_;
  Expectations expectations_;
};

[[nodiscard]] std::vector<std::string> names_of(const GroundProblem& problem, std::span<const ActionId> steps);

}  // namespace intrigue
