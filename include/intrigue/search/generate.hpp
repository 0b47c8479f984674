// search/generate.hpp: writes test problems that scale, with the parameters of Farrell (2018).
//
// Agents walk between locations and fetch items. There is also a row of doors, each with a keeper who wants the next
// door open. The last keeper would open the last door only for treasure, and only in the first keeper's idea of the
// second's idea ... of the last's is there any. So the first door opens only because of the deepest wrong beliefs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "intrigue/lang/diagnostic.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue {

inline constexpr std::uint32_t most_generated_depth = 64;
/// Of agents, locations, items, or wrong beliefs in one layer.
inline constexpr std::uint32_t most_generated_things = 1000;

struct GenerateOptions {
  std::uint32_t agents = 4;
  std::uint32_t locations = 3;
  /// By default one more than the goals, and at least 3.
  std::optional<std::uint32_t> items{};
  /// Items that an agent and the author want that agent to have. Each takes a walk and a take.
  std::uint32_t goals = 2;
  /// How many of those need no walk.
  std::uint32_t near_goals = 0;
  std::uint32_t belief_depth = 2;
  /// How many in each layer, from layer 1; or one number for all layers. The deepest layer needs at least one.
  std::vector<std::uint32_t> wrong_beliefs{1};
  std::uint64_t seed = 0;
};

struct Generated {
  /// A `.story` file.
  std::string text;
  /// The problem has a story of `limits.author` steps within these limits.
  Limits limits;
};

[[nodiscard]] Result<Generated> generate(const GenerateOptions& options);

}  // namespace intrigue
