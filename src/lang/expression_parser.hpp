// lang/expression_parser.hpp: reads an expression's syntax.
#pragma once

#include <optional>

#include "lang/cursor.hpp"

namespace intrigue::lang {

/// Reads up to the first token that cannot continue the expression, and warns where its grouping defies habit.
std::optional<NodeId> read_expression(Cursor& cursor);

}  // namespace intrigue::lang
