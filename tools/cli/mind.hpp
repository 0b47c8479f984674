// mind.hpp: what the `mind` command finds out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "intrigue/search/feelings.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue::cli {

/// What is absent was not worked out before the budget ran out.
struct Portrait {
  std::string character;
  std::optional<std::vector<Emotion>> emotions{};
  std::optional<std::vector<RatedPlan>> plans{};
  Shortfall shortfall = Shortfall::none;
};

}  // namespace intrigue::cli
