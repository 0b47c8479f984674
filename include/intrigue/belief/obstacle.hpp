// belief/obstacle.hpp: says why an action cannot happen.
#pragma once

#include <optional>
#include <string>

#include "intrigue/belief/worlds.hpp"

namespace intrigue {

/// The first part of the precondition that fails in `world`, with the values that it reads; nothing if all hold.
[[nodiscard]] std::optional<std::string> obstacle(Worlds& worlds, WorldId world, const ActionCall& call);

}  // namespace intrigue
