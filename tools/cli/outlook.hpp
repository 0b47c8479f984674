// outlook.hpp: says what a character in a live world believes and intends.
#pragma once

#include <optional>
#include <string>

#include "intrigue/play/world.hpp"

namespace intrigue::cli {

/// A line for each fact that the character believes in `world` and did not in `earlier`. With no earlier world, for
/// each that they believe is neither false nor unknown. Facts that never change are left out.
[[nodiscard]] std::string news_text(World world, std::optional<World> earlier, const std::string& character);

/// Where the character's beliefs differ from the truth, and what the director last knew them to intend.
[[nodiscard]] std::string thoughts_text(World world, const std::string& character);

}  // namespace intrigue::cli
