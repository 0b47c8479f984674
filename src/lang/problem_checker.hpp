// lang/problem_checker.hpp: turns syntax, whether read or built, into a checked problem.
#pragma once

#include <optional>

#include "lang/report.hpp"
#include "lang/syntax.hpp"

namespace intrigue::lang {

/// The problem, without its name and source, unless the report holds an error.
std::optional<Problem> check_problem(const Syntax& syntax, Report& report);

}  // namespace intrigue::lang
