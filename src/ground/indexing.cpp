#include "ground/indexing.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "ground/event_index.hpp"

namespace intrigue {
namespace {

auto preconditions(const auto& events) {
  return [&events](std::uint32_t number) { return events.data()[number].precondition.whole; };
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
  TriggerGroup group{.index = make_index(problem, preconditions(problem.triggers), members), .empty = members.empty()};
  for (const std::uint32_t member : members) {
    note_minds(problem.code, problem.triggers[id_at<TriggerId>(member)], group.minds);
  }
  return group;
}

void add_watchers(GroundProblem& problem, TriggerId trigger, TermId condition) {
  const Term& term = problem.code[condition];
  if (term.op == TermOp::all || term.op == TermOp::any) {
    for (const TermId operand : problem.code.operands(term)) add_watchers(problem, trigger, operand);
    return;
  }
  problem.code.for_each_read(condition, [&](const Term& read) {
    problem.watchers[read.fluent].push_back({term.op == TermOp::among ? term.payload : ~Word{0}, trigger});
  });
}

void watch(GroundProblem& problem, const std::vector<std::uint32_t>& triggers) {
  problem.watchers.resize(problem.fluents.size());
  for (const std::uint32_t number : triggers) {
    add_watchers(problem, id_at<TriggerId>(number), problem.triggers[id_at<TriggerId>(number)].precondition.whole);
  }
  problem.bit_owners.resize(std::size_t{64} * problem.word_count);
  for (std::size_t number = 0; const Fluent& fluent : problem.fluents) {
    const Slot& slot = fluent.slot;
    std::fill_n(problem.bit_owners.begin() + 64 * slot.word + slot.shift, std::popcount(slot.mask),
                id_at<FluentId>(number++));
  }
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
  watch(problem, own);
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

/// An observer's beliefs are one deep, so an action that reads deeper than that can carry information out to them.
void note_action_depth(GroundProblem& problem, std::uint32_t depth) {
  if (depth > 1) problem.flows_inward = false;
  problem.read_depth = std::max(problem.read_depth, depth);
}

void measure_action(GroundProblem& problem, const Action& action) {
  const Code& code = problem.code;
  std::uint32_t depth = std::max(code[action.precondition.whole].depth, code[action.surprise].depth);
  for (const Assignment& assignment : action.assignments) {
    const std::uint32_t read = std::max(code[assignment.guard].depth, code[assignment.value].depth);
    if (read > code.minds[assignment.mind].depth) problem.flows_inward = false;
    depth = std::max(depth, read);
  }
  if (surprise_flows_outward(code, action.surprise)) problem.flows_inward = false;
  note_action_depth(problem, depth);
}

}  // namespace

void index_events(GroundProblem& problem) {
  problem.read_depth = problem.code[problem.author_utility].depth;
  for (const TermId utility : problem.utilities) {
    problem.read_depth = std::max(problem.read_depth, problem.code[utility].depth);
  }
  for (const Action& action : problem.actions) measure_action(problem, action);
  for (const auto& audience : problem.audiences) {
    for (const Condition& observing : audience) note_action_depth(problem, problem.code[observing.whole].depth);
  }
  group_triggers(problem);
  std::vector<std::uint32_t> all(problem.actions.size());
  std::iota(all.begin(), all.end(), 0);
  problem.action_index = make_index(problem, preconditions(problem.actions), all);
}

}  // namespace intrigue
