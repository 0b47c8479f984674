// reference/trial.hpp: what the tests built on the reference share.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>

#include "intrigue/belief/model.hpp"
#include "intrigue/lang/problem.hpp"
#include "reference/random_problem.hpp"
#include "reference/rules.hpp"

namespace intrigue::reference {

inline constexpr std::array belief_models{BeliefModel::history, BeliefModel::plain_history, BeliefModel::state_graph};

/// Fails the test if the text does not parse.
[[nodiscard]] Expr parsed(const Problem& problem, const std::string& expression);
[[nodiscard]] std::string text_of(const Problem& problem, const Sequence& steps);

/// One random problem, ready for the reference.
struct Trial {
  const RandomProblem& random;
  const Problem& problem;
  const Rules& rules;
  Dice dice;
};

/// Runs `body` on each seed, so that a failure prints the seed and the problem. A problem is skipped if `body` throws
/// `Broken` or `TooHard`, and the test fails if many are. INTRIGUE_RANDOM_PROBLEMS replaces `usual_count`, and
/// INTRIGUE_RANDOM_SEED sets the first seed. Returns how many problems were not skipped.
int for_random_problems(int usual_count, const std::function<void(Trial&)>& body,
                        RandomProblem (*write)(std::uint64_t) = random_problem);

/// Up to `most_steps` executable steps from the start.
[[nodiscard]] Sequence random_walk(Trial& trial, int most_steps);

}  // namespace intrigue::reference
