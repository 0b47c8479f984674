// search/ladder.hpp: the limits to try when some are left out.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "intrigue/search/workshop.hpp"

namespace intrigue {

/// The limits, with those left out filled from (5, 2), (8, 3), (13, 4) and so on. Rungs that mean the same are one.
[[nodiscard]] inline std::vector<Limits> ladder(const Workshop& shop) {
  const Limits& given = shop.limits;
  std::vector<Limits> rungs;
  for (int lower = 3, character = 5, epistemic = 2; character <= largest_limit; ++epistemic) {
    const Limits rung{given.author, given.character == no_limit ? character : given.character,
                      given.epistemic == no_limit ? epistemic : given.epistemic};
    if (rungs.empty() || shop.horizon(rung) != shop.horizon(rungs.back())) rungs.push_back(rung);
    character += std::exchange(lower, character);
  }
  return rungs;
}

/// A step that `Workshop::may_agree` refuses with this horizon is unexplained whatever fills the limits left out.
[[nodiscard]] inline Horizon widest_horizon(const Workshop& shop, const Limits& given) {
  constexpr int endless = Estimate::unreachable / 2;
  return shop.horizon(Limits{given.author, given.character == no_limit ? endless : given.character,
                             given.epistemic == no_limit ? endless : given.epistemic});
}

/// Whether the ladder's rungs all mean the same as any larger limits would.
[[nodiscard]] inline bool covers_everything(const Workshop& shop, const std::vector<Limits>& rungs) {
  return shop.horizon(rungs.back()) == widest_horizon(shop, shop.limits);
}

}  // namespace intrigue
