// ground/question.hpp: compiles an expression against a problem that is already ground.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "intrigue/ground/ground_problem.hpp"

namespace intrigue {

struct Question {
  struct Part {
    std::string name;
    TermId term;
  };
  Code code;
  TermId term{};
  /// The fluents that it mentions, static ones included, each once.
  std::vector<Part> fluents;
};

/// `arguments` fill the variables of an expression taken from an event.
Result<Question> compile_question(const GroundProblem& problem, const Expr& expression,
                                  std::span<const Value> arguments = {});

/// The parts of a top-level `&`, however it is bracketed.
[[nodiscard]] std::vector<const Expr*> conjuncts_of(const Expr& condition);

/// False for an effect whose event is discarded.
[[nodiscard]] bool has_assignment(const Problem& problem, const Expr& effect);

}  // namespace intrigue
