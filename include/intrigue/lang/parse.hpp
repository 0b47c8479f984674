// lang/parse.hpp: reads problems, expressions and stories from text.
#pragma once

#include <filesystem>
#include <vector>

#include "intrigue/lang/diagnostic.hpp"
#include "intrigue/lang/problem.hpp"

namespace intrigue {

/// The file's bytes, named by its path.
Result<Source> read_source(const std::filesystem::path& path);

/// A source whose name ends in `.story` is strict: its warnings are errors. Any other is read as Sabre reads it.
Result<Problem> parse_problem(Source source);

/// An expression without free variables, such as `believes(Ann, at(Bob))`. Always strict.
Result<Expr> parse_expression(const Problem& problem, const Source& source);

/// The unindented actions of a story, one or several to a line. `goal(...)` and `|` lines are passed over.
Result<std::vector<ActionCall>> parse_story(const Problem& problem, const Source& source);

}  // namespace intrigue
