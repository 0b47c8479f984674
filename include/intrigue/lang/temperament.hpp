// lang/temperament.hpp: what a problem says about a character besides their utility.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "intrigue/lang/ids.hpp"

namespace intrigue {

enum class Trait : std::uint8_t { openness, conscientiousness, extraversion, agreeableness, neuroticism };
inline constexpr std::array<std::string_view, 5> trait_names{"openness", "conscientiousness", "extraversion",
                                                             "agreeableness", "neuroticism"};

struct Temperament {
  /// In the order of `Trait`, each from -1 to 1.
  std::array<double, trait_names.size()> traits{};
  /// How far below their best plan's score they will go.
  double tolerance = 0;
  /// The span of their utility, by which intensities are scaled. By default it is worked out from the utility.
  std::optional<double> span{};
  /// From -1 to 1, with each character at most once. Anyone else is 0.
  std::vector<std::pair<CharacterId, double>> likings{};
};

}  // namespace intrigue
