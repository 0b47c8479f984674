#include "ground/indexing.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <tuple>

namespace intrigue {
namespace {

/// The fact of a precondition that is likely to hold least often: one of many values, or false at the start.
std::optional<std::pair<FluentId, Word>> rarest_fact(const GroundProblem& problem, const GroundEvent& event) {
  std::optional<std::pair<FluentId, Word>> best;
  std::size_t best_rarity = 0;
  for (const TermId conjunct : problem.code.conjuncts(event.precondition.whole)) {
    const auto fact = single_fact(problem, conjunct);
    if (!fact || problem.fluents[fact->first].wide()) continue;
    const Fluent& fluent = problem.fluents[fact->first];
    const bool holds_at_start = fluent.slot.get(problem.initial.values[0].data()) == fact->second;
    const std::size_t rarity = fluent.domain.size() > 2 ? fluent.domain.size() : holds_at_start ? 1 : 4;
    if (rarity > best_rarity) std::tie(best, best_rarity) = std::pair{fact, rarity};
  }
  return best;
}

template <class Id, class Events>
EventIndex make_index(const GroundProblem& problem, const Events& events, const std::vector<std::uint32_t>& members) {
  EventIndex result;
  std::vector<std::tuple<FluentId, Word, std::uint32_t>> filed;
  for (const std::uint32_t member : members) {
    if (const auto fact = rarest_fact(problem, events[id_at<Id>(member)])) {
      filed.emplace_back(fact->first, fact->second, member);
    } else {
      result.unfiled.push_back(member);
    }
  }
  std::ranges::sort(filed);
  for (auto next = filed.begin(); next != filed.end();) {
    const FluentId id = std::get<0>(*next);
    const Fluent& fluent = problem.fluents[id];
    result.keys.push_back({fluent.slot, static_cast<std::uint32_t>(result.bucket_starts.size())});
    for (Word code = 0; code < fluent.domain.size(); ++code) {
      result.bucket_starts.push_back(static_cast<std::uint32_t>(result.events.size()));
      for (; next != filed.end() && std::get<0>(*next) == id && std::get<1>(*next) == code; ++next) {
        result.events.push_back(std::get<2>(*next));
      }
    }
  }
  result.bucket_starts.push_back(static_cast<std::uint32_t>(result.events.size()));
  return result;
}

/// Adds the minds that the event reads to `minds`.
void note_minds(const Code& code, const GroundEvent& event, std::vector<MindId>& minds) {
  const auto note = [&](const Term& read) {
    if (std::ranges::find(minds, read.mind) == minds.end()) minds.push_back(read.mind);
  };
  code.for_each_read(event.precondition.whole, note);
  for (const Assignment& assignment : event.assignments) {
    code.for_each_read(assignment.guard, note);
    code.for_each_read(assignment.value, note);
  }
}

TriggerGroup make_group(const GroundProblem& problem, const std::vector<std::uint32_t>& members) {
  TriggerGroup group{.index = make_index<TriggerId>(problem, problem.triggers, members), .empty = members.empty()};
  for (const std::uint32_t member : members) {
    note_minds(problem.code, problem.triggers[id_at<TriggerId>(member)], group.minds);
  }
  return group;
}

/// A trigger keeps information inward if it reads no belief, or reads and writes only one character's.
void group_triggers(GroundProblem& problem) {
  const Code& code = problem.code;
  std::vector<std::uint32_t> all(problem.triggers.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::uint32_t> own;
  IdVector<CharacterId, std::vector<std::uint32_t>> by_mind(problem.character_count());
  for (const std::uint32_t number : all) {
    const GroundEvent& trigger = problem.triggers[id_at<TriggerId>(number)];
    std::vector<MindId> minds{here};
    note_minds(code, trigger, minds);
    const Mind& mind = code.minds[minds.back()];
    const auto writes_there = [&](const Assignment& write) { return code.minds[write.mind].first == mind.first; };
    if (minds.size() == 1) {
      own.push_back(number);
    } else if (minds.size() == 2 && mind.depth == 1 && std::ranges::all_of(trigger.assignments, writes_there)) {
      by_mind[mind.first].push_back(number);
    } else {
      problem.flows_inward = false;
    }
  }
  problem.all_triggers = make_group(problem, all);
  if (!problem.flows_inward) return;
  problem.own_triggers = make_group(problem, own);
  const bool own_write_beliefs = std::ranges::any_of(
      own, [&](std::uint32_t number) { return !problem.triggers[id_at<TriggerId>(number)].belief_effects.empty(); });
  for (std::vector<std::uint32_t>& members : by_mind) {
    if (!members.empty() || own_write_beliefs) members.insert(members.end(), own.begin(), own.end());
    problem.mind_triggers.add(make_group(problem, members));
  }
}

/// Whether what a surprise repairs in an observer can depend on the beliefs held inside that observer.
bool surprise_flows_outward(const Code& code, TermId tree) {
  if (code[tree].depth == 0) return false;
  return std::ranges::any_of(code.conjuncts(tree), [&](TermId id) {
    const Term& part = code[id];
    return part.op != TermOp::clue || (part.depth > 0 && part.count > 2);
  });
}

void measure_action(GroundProblem& problem, const Action& action) {
  const Code& code = problem.code;
  std::uint32_t depth = std::max(code[action.precondition.whole].depth, code[action.surprise].depth);
  for (const Condition& observing : action.observing) depth = std::max(depth, code[observing.whole].depth);
  for (const Assignment& assignment : action.assignments) {
    const std::uint32_t read = std::max(code[assignment.guard].depth, code[assignment.value].depth);
    if (read > code.minds[assignment.mind].depth) problem.flows_inward = false;
    depth = std::max(depth, read);
  }
  // An observer's beliefs are one deep, so an action that reads deeper than that can carry information out to them.
  if (depth > 1 || surprise_flows_outward(code, action.surprise)) problem.flows_inward = false;
  problem.read_depth = std::max(problem.read_depth, depth);
}

}  // namespace

std::optional<std::pair<FluentId, Word>> single_fact(const GroundProblem& problem, TermId condition) {
  const Term& term = problem.code[condition];
  if (term.depth > 0) return {};
  if (term.op == TermOp::among && std::has_single_bit(term.payload)) {
    return std::pair{term.fluent, static_cast<Word>(std::countr_zero(term.payload))};
  }
  if (term.op != TermOp::equal) return {};
  const Term& left = problem.code[problem.code.operands(term)[0]];
  const Term& right = problem.code[problem.code.operands(term)[1]];
  if (left.op != TermOp::read || right.op != TermOp::constant) return {};
  const Fluent& fluent = problem.fluents[left.fluent];
  if (!fluent.wide() && !std::binary_search(fluent.domain.begin(), fluent.domain.end(), right.constant())) return {};
  return std::pair{left.fluent, fluent.encode(right.constant())};
}

void index_events(GroundProblem& problem) {
  problem.read_depth = problem.code[problem.author_utility].depth;
  for (const TermId utility : problem.utilities) {
    problem.read_depth = std::max(problem.read_depth, problem.code[utility].depth);
  }
  for (const Action& action : problem.actions) measure_action(problem, action);
  group_triggers(problem);
  std::vector<std::uint32_t> all(problem.actions.size());
  std::iota(all.begin(), all.end(), 0);
  problem.action_index = make_index<ActionId>(problem, problem.actions, all);
}

}  // namespace intrigue
