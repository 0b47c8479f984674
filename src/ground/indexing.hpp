// ground/indexing.hpp: works out how information flows, and files events for quick matching.
#pragma once

#include "intrigue/ground/ground_problem.hpp"

namespace intrigue {

/// Fills in `flows_inward`, `read_depth`, the action index and the trigger groups.
void index_events(GroundProblem& problem);

}  // namespace intrigue
