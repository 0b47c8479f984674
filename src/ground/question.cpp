#include "intrigue/ground/question.hpp"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "ground/resolve.hpp"

namespace intrigue {

Result<Question> compile_question(const GroundProblem& problem, const Expr& expression,
                                  std::span<const Value> arguments) {
  Question question;
  const Source unplaced;
  Allowance allowance(unplaced, {});
  TermBuilder builder(problem.problem, question.code, &problem.fluents);
  absl::flat_hash_set<std::pair<FluentKey, MindId>> seen;
  Instantiator instantiator(problem.problem, builder, allowance, [&](const FluentKey& key, MindId mind) {
    const TermId term = resolve(problem, builder, key, mind);
    if (seen.emplace(key, mind).second) {
      question.fluents.push_back({fluent_name(problem.problem, question.code, key, mind), term});
    }
    return term;
  });
  instantiator.bind(arguments);
  question.term = instantiator.answer(expression);
  if (const auto& error = allowance.error()) return *error;
  return question;
}

std::vector<const Expr*> conjuncts_of(const Expr& condition) {
  if (condition.op != Op::all) return {&condition};
  std::vector<const Expr*> parts;
  for (const Expr& operand : condition.operands) std::ranges::copy(conjuncts_of(operand), std::back_inserter(parts));
  return parts;
}

bool has_assignment(const Problem& problem, const Expr& effect) {
  if (effect.op == Op::forall && problem.types[effect.range].members.empty()) return false;
  return effect.op == Op::assign ||
         std::ranges::any_of(effect.operands, [&](const Expr& part) { return has_assignment(problem, part); });
}

}  // namespace intrigue
