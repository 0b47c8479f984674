// lang/cast_checker.hpp: works out a problem's types and entities.
#pragma once

#include "lang/report.hpp"
#include "lang/syntax.hpp"

namespace intrigue::lang {

/// Fills `types`, `entities` and `character_count`. False when they are too broken to check anything else against.
bool check_cast(const Syntax& syntax, Problem& problem, Report& report);

}  // namespace intrigue::lang
