// lang/statement_parser.hpp: reads a problem's syntax.
#pragma once

#include <optional>

#include "lang/report.hpp"
#include "lang/syntax.hpp"

namespace intrigue::lang {

/// The syntax of the report's source. Statements and sections with errors are reported and left out. If one of them
/// may have declared a name there is no result, since checking the rest would only echo that error.
std::optional<Syntax> read_statements(Report& report);

}  // namespace intrigue::lang
