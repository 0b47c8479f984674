// search/narrate.hpp: turns explained steps into a `Story`.
#pragma once

#include <optional>
#include <span>

#include "intrigue/search/story.hpp"
#include "intrigue/search/workshop.hpp"

namespace intrigue {

/// Gives nothing if a step is not explained within `horizon`, or the slice ended first.
[[nodiscard]] std::optional<Story> narrate(Workshop& shop, Horizon horizon, Moment start,
                                           std::span<const ActionId> steps);

/// Adds what everyone feels at each step, where emotion or personality is in use. False if the slice ended.
[[nodiscard]] bool appraise(Workshop& shop, Horizon horizon, std::span<const ActionId> steps, Story& story);

}  // namespace intrigue
