// lang/desire_checker.hpp: turns statements such as `desire get_well(Tom) rank 2: healthy(Tom);` into utilities.
#pragma once

#include "lang/expression_checker.hpp"

namespace intrigue::lang {

inline constexpr const char* desire_example = "For example: desire get_well(Tom) rank 2: healthy(Tom);";

/// Fills `desires`, and the utilities of those who have any. The written utilities must be in place.
void check_desires(const Syntax& syntax, ExpressionChecker& checker, Problem& problem, Report& report);

}  // namespace intrigue::lang
