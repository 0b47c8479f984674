// belief/obstacle.hpp: says what holds in a world, and why an action cannot happen there.
#pragma once

#include <optional>
#include <string>

#include "intrigue/belief/worlds.hpp"
#include "intrigue/ground/question.hpp"

namespace intrigue {

/// The first part of the precondition that fails in `world`, with the values that it reads; nothing if all hold.
[[nodiscard]] std::optional<std::string> obstacle(Worlds& worlds, WorldId world, const ActionCall& call);
/// The action, or an error that says why it cannot happen.
Result<ActionId> possible_action(Worlds& worlds, WorldId world, const ActionCall& call);

Result<Value> answer(Worlds& worlds, WorldId world, const Question& question);

}  // namespace intrigue
