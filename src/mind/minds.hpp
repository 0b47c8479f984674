// mind/minds.hpp: emotion and personality, put together for one search.
#pragma once

#include <memory>

#include "mind/appraiser.hpp"

namespace intrigue {

class Minds : public CharacterModel {
 public:
  virtual Appraiser& appraiser() = 0;
  /// Every minimal plan that they could open, best first. It means nothing if the meter has refused.
  virtual std::vector<RatedPlan> ranking(const Standpoint& at) = 0;
};

[[nodiscard]] std::unique_ptr<Minds> make_minds(Workshop& shop, Cast cast);

}  // namespace intrigue
