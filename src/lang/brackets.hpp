// lang/brackets.hpp: finds the places where the language groups operators against a reader's habit.
#pragma once

#include "lang/report.hpp"
#include "lang/syntax.hpp"

namespace intrigue::lang {

/// Warns once for each such place under `root`, showing the text with the brackets that it is read with.
void warn_of_missing_brackets(const Syntax& syntax, NodeId root, Report& report);

}  // namespace intrigue::lang
