// reference/random_errand.hpp: writes small random problems in which people walk toward goals that open and close.
#pragma once

#include <cstdint>

#include "reference/random_problem.hpp"

namespace intrigue::reference {

/// In those of `random_problem` and `random_feud`, nobody has cause to turn back.
[[nodiscard]] RandomProblem random_errand(std::uint64_t seed);

}  // namespace intrigue::reference
