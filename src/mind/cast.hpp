// mind/cast.hpp: the characters' traits and likings, from the problem and the options together.
#pragma once

#include <optional>
#include <vector>

#include "intrigue/ground/causes.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue {

struct Role {
  /// One whose gain (`up`) or loss (`down`) is a reason to act.
  struct Regard {
    CharacterId other;
    Way way;
  };

  Temperament temperament;
  double span = 1;
  std::vector<Regard> regards{};
  /// Whether any plan can be out of character.
  bool is_choosy = false;

  [[nodiscard]] double scaled(double intensity) const { return std::clamp(intensity / span, 0.0, 1.0); }
};

struct Cast {
  IdVector<CharacterId, Role> roles;
  Scoring scoring = Scoring::signed_sum;
  bool has_emotions = false;
  bool has_personality = false;
};

Result<Cast> make_cast(const GroundProblem& problem, const MindOptions& options);

}  // namespace intrigue
