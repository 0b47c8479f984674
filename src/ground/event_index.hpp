// ground/event_index.hpp: files events so that those which apply are found quickly.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "intrigue/ground/ground_problem.hpp"

namespace intrigue {

/// The fluent and code, if the condition says just that one fluent of the world itself has one value.
[[nodiscard]] std::optional<std::pair<FluentId, Word>> single_fact(const GroundProblem& problem, TermId condition);

[[nodiscard]] EventIndex make_index(const GroundProblem& problem, absl::FunctionRef<TermId(std::uint32_t)> precondition,
                                    std::span<const std::uint32_t> events);

}  // namespace intrigue
