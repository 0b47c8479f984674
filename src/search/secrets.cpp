#include "search/secrets.hpp"

#include <algorithm>

namespace intrigue {
namespace {

/// The values that the precondition allows, and `?`.
CodeSet codes_after_surprise(const GroundProblem& problem, const Action& action, FluentId id) {
  const Fluent& fluent = problem.fluents[id];
  const auto unknown = std::ranges::find(fluent.domain, Value::unknown());
  for (const TermId conjunct : problem.code.conjuncts(action.precondition.whole)) {
    const Term& term = problem.code[conjunct];
    if (term.op != TermOp::among || term.mind != here || term.fluent != id) continue;
    return term.payload | (unknown == fluent.domain.end() ? 0 : CodeSet{1} << (unknown - fluent.domain.begin()));
  }
  return every_code;
}

}  // namespace

Secrets::Secrets(Worlds& worlds, const Causes& causes, CharacterId player) {
  const GroundProblem& problem = worlds.problem();
  const Word* const real = worlds.valuations()[worlds.values(worlds.start())];
  mistaken_.resize(problem.fluents.size());
  for (std::uint32_t number = 0; number < problem.character_count(); ++number) {
    const auto who = id_at<CharacterId>(number);
    const Word* const believed = worlds.valuations()[worlds.values(worlds.belief(worlds.start(), who))];
    for (std::size_t at = 0; who != player && believed != real && at < problem.fluents.size(); ++at) {
      const auto fluent = id_at<FluentId>(at);
      if (problem.fluents[fluent].slot.get(believed) == problem.fluents[fluent].slot.get(real)) continue;
      mistaken_[fluent].push_back(who);
      lessons_.try_emplace(std::pair{fluent, who});
    }
  }
  for (std::uint32_t event = 0; !empty() && event < problem.actions.size() + problem.triggers.size(); ++event) {
    note_writes(causes, event);
    if (causes.is_action(event)) note_surprises(problem, id_at<ActionId>(event));
  }
}

void Secrets::note_writes(const Causes& causes, std::uint32_t event) {
  const GroundProblem& problem = causes.problem();
  for (const Assignment& write : causes.event(event).assignments) {
    for (const CharacterId who : mistaken_[write.fluent]) {
      std::vector<Lesson>& lessons = lessons_[std::pair{write.fluent, who}];
      const CodeSet codes = codes_of(problem, write);
      if (write.mind != here) {
        if (problem.code.minds[write.mind].first == who) lessons.push_back({event, write.guard, codes});
      } else if (causes.is_action(event)) {
        lessons.push_back({event, problem.observing(problem.actions[id_at<ActionId>(event)], who).whole, codes});
      } else {
        lessons.push_back({event, causes.event(event).precondition.whole, codes, true});
      }
    }
  }
}

// An observer learns or forgets what the precondition reads. A consenter believed it already.
void Secrets::note_surprises(const GroundProblem& problem, ActionId id) {
  const Action& action = problem.actions[id];
  problem.code.for_each_read(action.surprise, [&](const Term& read) {
    for (const CharacterId who : mistaken_[read.fluent]) {
      if (action.needs(who)) continue;
      std::vector<Lesson>& lessons = lessons_[std::pair{read.fluent, who}];
      const Lesson lesson{index(id), problem.observing(action, who).whole,
                          codes_after_surprise(problem, action, read.fluent)};
      if (lessons.empty() || lessons.back() != lesson) lessons.push_back(lesson);
    }
  });
}

}  // namespace intrigue
