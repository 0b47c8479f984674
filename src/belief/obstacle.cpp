#include "intrigue/belief/obstacle.hpp"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

namespace intrigue {

std::optional<std::string> obstacle(Worlds& worlds, WorldId world, const ActionCall& call) {
  const GroundProblem& ground = worlds.problem();
  const Problem& problem = ground.problem;
  const Event& event = problem.actions[call.action];
  if (const auto action = ground.find(call); action && worlds.possible(world, *action)) return {};
  if (!has_assignment(problem, event.effect)) return "it has no effect, so it is discarded";

  constexpr std::size_t most_shown = 4;
  for (const Expr* conjunct : conjuncts_of(event.precondition)) {
    const Result<Question> question = compile_question(ground, *conjunct, call.arguments);
    if (!question) continue;
    const auto read = worlds.reader(world, question->code);
    if (read.value(question->term).is_true()) continue;
    const std::string written =
        problem.source.text.substr(conjunct->span.begin, conjunct->span.end - conjunct->span.begin);
    const std::vector<std::string> words = absl::StrSplit(written, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
    std::string text =
        words.empty() ? "its precondition does not hold" : fmt::format("it needs {}", fmt::join(words, " "));
    for (std::size_t at = 0; at < std::min(most_shown, question->fluents.size()); ++at) {
      const Question::Part& part = question->fluents[at];
      text += fmt::format("{} {} is {}", at == 0 ? ", but" : ",", part.name, to_string(problem, read.value(part.term)));
    }
    return question->fluents.size() > most_shown ? text + ", ..." : text;
  }
  return "its precondition does not hold";
}

Result<ActionId> possible_action(Worlds& worlds, WorldId world, const ActionCall& call) {
  const Problem& problem = worlds.problem().problem;
  const std::optional<std::string> why = obstacle(worlds, world, call);
  if (worlds.faulted()) return worlds.fault();
  if (!why) return *worlds.problem().find(call);
  return Diagnostic{.message =
                        fmt::format("{} cannot happen: {}",
                                    call_to_string(problem, problem.actions[call.action].name, call.arguments), *why)};
}

Result<Value> answer(Worlds& worlds, WorldId world, const Question& question) {
  const Value value = worlds.reader(world, question.code).value(question.term);
  if (worlds.faulted()) return worlds.fault();
  return value;
}

}  // namespace intrigue
