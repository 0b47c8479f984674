// ground/indexing.hpp: works out how information flows, and files events for quick matching.
#pragma once

#include <optional>
#include <utility>

#include "intrigue/ground/ground_problem.hpp"

namespace intrigue {

/// The fluent and code, if the condition holds for exactly one value of one fluent of the world itself.
[[nodiscard]] std::optional<std::pair<FluentId, Word>> single_fact(const GroundProblem& problem, TermId condition);

/// Fills in `flows_inward`, `read_depth`, the action index and the trigger groups.
void index_events(GroundProblem& problem);

}  // namespace intrigue
