#include "intrigue/search/workshop.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace intrigue {

Workshop::Workshop(const GroundProblem& ground, const SearchOptions& options)
    : problem(ground),
      limits(options.limits),
      meter(
          options.budget, [this] { return bytes(); }, [this] { return worlds.faulted(); }),
      worlds(ground, options.beliefs),
      surfaces(worlds),
      estimator(worlds, meter),
      explainer(worlds, surfaces, meter, {surfaces, estimator}),
      starting_utility(worlds.utility(worlds.start(), nobody)),
      goal(options.goal.value_or((starting_utility > 0 ? std::floor(starting_utility) : starting_utility) + 1)),
      least_utility(std::max(goal, std::nextafter(starting_utility, std::numeric_limits<double>::infinity()))) {}

std::optional<Diagnostic> Workshop::fault() const {
  if (worlds.faulted()) return worlds.fault();
  if (!std::isfinite(starting_utility)) {
    return diagnose(Severity::error, problem.problem.source, problem.problem.author_utility->span,
                    fmt::format("the author's utility starts as {}, so no story can raise it",
                                to_string(problem.problem, Value::number(starting_utility))),
                    "Give every number that it reads a starting value.");
  }
  if (std::isnan(goal)) return Diagnostic{.message = "the goal is not a number"};
  if (std::min({limits.author, limits.character, limits.epistemic}) < no_limit) {
    return Diagnostic{.message = "a limit is negative", .suggestion = "Use -1 for no limit."};
  }
  if (std::max(limits.character, limits.epistemic) > largest_limit) {
    return Diagnostic{.message = fmt::format("the character and epistemic limits can be at most {}", largest_limit)};
  }
  return {};
}

}  // namespace intrigue
