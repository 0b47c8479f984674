// ground/collisions.hpp: finds assignments that give one fluent two values at once.
#pragma once

#include <absl/functional/function_ref.h>

#include <string>
#include <vector>

#include "ground/instantiator.hpp"

namespace intrigue {

/// Sorts `writes`, shallow minds first, so that colliding ones are adjacent. `event` names their event in messages.
[[nodiscard]] std::vector<Diagnostic> find_collisions(const Problem& problem, TermBuilder& builder,
                                                      std::vector<WrittenAssignment>& writes,
                                                      absl::FunctionRef<std::string()> event,
                                                      TermId precondition = always);

}  // namespace intrigue
