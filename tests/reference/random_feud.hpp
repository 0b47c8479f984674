// reference/random_feud.hpp: writes small random problems in which most deeds help some people and harm others.
#pragma once

#include <cstdint>

#include "reference/random_problem.hpp"

namespace intrigue::reference {

/// Those of `random_problem` use more of the language, but seldom hold a threat or a choice of plans.
[[nodiscard]] RandomProblem random_feud(std::uint64_t seed);

}  // namespace intrigue::reference
