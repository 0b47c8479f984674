// json.hpp: each command's result as a JSON document. Only json.cpp includes the JSON library, which compiles slowly.
#pragma once

#include <string>
#include <vector>

#include "intrigue/search/check.hpp"
#include "intrigue/search/space.hpp"
#include "mind.hpp"
#include "planning.hpp"

namespace intrigue::cli {

/// Whether `CheckResult::step` means anything.
[[nodiscard]] constexpr bool names_a_step(Verdict verdict) {
  return verdict == Verdict::impossible_step || verdict == Verdict::unexplained_step;
}

[[nodiscard]] std::string plan_json(const Planned& planned);
[[nodiscard]] std::string problem_json(const GroundProblem& problem, const Timings& timings,
                                       const std::vector<Diagnostic>& warnings);
[[nodiscard]] std::string check_json(const CheckResult& result, const Timings& timings,
                                     const std::vector<Diagnostic>& warnings);
[[nodiscard]] std::string space_json(const Space& space, const Timings& timings,
                                     const std::vector<Diagnostic>& warnings);
[[nodiscard]] std::string mind_json(const Portrait& portrait, const std::vector<Diagnostic>& warnings);
[[nodiscard]] std::string value_json(const Problem& problem, Value value);
/// `answer` names the key that would have held the result; it is null.
[[nodiscard]] std::string gave_up_json(const std::string& answer, Shortfall shortfall);
[[nodiscard]] std::string bad_input_json(const std::vector<Diagnostic>& diagnostics);

}  // namespace intrigue::cli
