#include "intrigue/belief/valuations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace intrigue {
namespace {

struct GroupFrames {
  const TriggerGroup* group;
  const Word* frames;
  std::size_t word_count;

  const Word* operator()(MindId mind) const {
    return frames + word_count * static_cast<std::size_t>(std::ranges::find(group->minds, mind) - group->minds.begin());
  }
};

bool reaches(const Code& code, const Edit& edit, MindId mind) {
  if (mind == here) return edit.arrived();
  EditList inside;
  pass_inward(code, edit, code.minds[mind].first, inside);
  return std::ranges::any_of(inside, [&](const Edit& next) { return reaches(code, next, code.minds[mind].rest); });
}

/// Adds the divisions whose divisor is not plainly safe.
void find_divisions(const Expr& expr, std::vector<Span>& found) {
  if (expr.op == Op::divide && (expr.operands[1].op != Op::constant || expr.operands[1].value == Value::number(0))) {
    found.push_back(expr.span);
  }
  for (const Expr& operand : expr.operands) find_divisions(operand, found);
}

Diagnostic division_fault(const Problem& problem) {
  std::vector<Span> found;
  for (const auto* events : {&problem.actions, &problem.triggers}) {
    for (const Event& event : *events) {
      for (const Expr* expr : {&event.precondition, &event.effect, &event.observing}) find_divisions(*expr, found);
    }
  }
  if (problem.author_utility) find_divisions(*problem.author_utility, found);
  for (const std::optional<Expr>& utility : problem.utilities) {
    if (utility) find_divisions(*utility, found);
  }
  const std::string advice = "Test the divisor first. It may be 0 only in someone's beliefs.";
  if (found.empty()) return {.message = "division by zero", .suggestion = advice};
  return diagnose(Severity::error, problem.source, found[0],
                  found.size() == 1 ? "division by zero" : "division by zero, here or in a later division", advice);
}

}  // namespace

std::optional<TriggerId> Valuations::first_to_apply(const TriggerGroup& group, const Word* frames) {
  const auto read = reader(problem_.code, frames, GroupFrames{&group, frames, problem_.word_count});
  std::uint32_t first = UINT32_MAX;
  group.index.for_each_candidate(frames, read, [&](std::uint32_t number) {
    if (number < first && read.holds(problem_.triggers[id_at<TriggerId>(number)].precondition)) first = number;
  });
  return first == UINT32_MAX ? std::nullopt : std::optional(id_at<TriggerId>(first));
}

EditList Valuations::fire(const TriggerGroup& group, std::span<Word> frames) {
  EditList edits;
  const std::size_t allowed = most_firings + problem_.triggers.size();
  for (std::size_t count = 0; !faulted(); ++count) {
    const std::optional<TriggerId> id = first_to_apply(group, frames.data());
    if (!id) return edits;
    recent_[fired_++ % recent_.size()] = *id;
    if (count == allowed) blame_recent_triggers();

    const GroundEvent& trigger = problem_.triggers[*id];
    const WordBuffer before(frames.begin(), frames.end());
    const auto read = reader(problem_.code, before.data(), GroupFrames{&group, before.data(), problem_.word_count});
    read.apply(trigger, frames.data());
    read.for_each_write(trigger.belief_effects, [&](MindId mind, FluentId fluent, Word code) {
      edits.push_back({code, fluent, nobody, mind});
      for (std::size_t at = 1; at < group.minds.size(); ++at) {
        if (reaches(problem_.code, edits.back(), group.minds[at])) {
          problem_.fluents[fluent].slot.set(&frames[at * problem_.word_count], code);
        }
      }
    });
    if (std::ranges::equal(before, frames)) endless_ = {*id};
  }
  return {};
}

bool Valuations::sets_off_trigger(ValuesId settled, ValuesId changed) {
  const Word* const words = (*this)[changed];
  for (std::size_t at = 0; at < problem_.word_count; ++at) {
    for (Word differing = words[at] ^ (*this)[settled][at]; differing != 0;) {
      const FluentId fluent = problem_.bit_owners[64 * at + static_cast<std::size_t>(std::countr_zero(differing))];
      const Slot& slot = problem_.fluents[fluent].slot;
      differing &= ~(slot.mask << slot.shift);
      for (const Watcher& watcher : problem_.watchers[fluent]) {
        if (((watcher.codes >> (slot.get(words) % 64)) & 1U) == 0) continue;
        if (reader(changed).holds(problem_.triggers[watcher.trigger].precondition)) return true;
      }
    }
  }
  return false;
}

ValuesId Valuations::settle(ValuesId id, ValuesId like) {
  if (problem_.own_triggers.empty || (settled_[like] == like && !sets_off_trigger(like, id))) return settled_[id] = id;
  WordBuffer words = copy(id);
  const std::size_t fired = fired_;
  fire(problem_.own_triggers, words);
  const ValuesId result = fired == fired_ ? id : intern(words);
  return settled_[id] = settled_[result] = result;
}

Valuations::Noticed Valuations::work_out_notice(ValuesId values, CharacterId who, ValuesId believed) {
  WordBuffer frames = copy(values);
  frames.insert(frames.end(), arrays_[believed].begin(), arrays_[believed].end());
  EditList inside;
  for (const Edit& edit : fire(problem_.mind_triggers[who], frames)) pass_inward(problem_.code, edit, who, inside);
  Noticed result{no_edits, believed};
  if (!inside.empty()) {
    const std::span<Word> words = std::span(frames).subspan(problem_.word_count);
    for (const Edit& edit : inside) {
      if (edit.arrived()) problem_.fluents[edit.fluent].slot.set(words.data(), edit.code);
    }
    result = {edits_.intern(std::move(inside)), intern(words)};
  }
  noticed_.emplace(std::tuple{values, who, believed}, result);
  return result;
}

void Valuations::blame_recent_triggers() {
  if (faulted()) return;
  endless_.assign(recent_.begin(), recent_.begin() + static_cast<std::ptrdiff_t>(std::min(fired_, recent_.size())));
  std::ranges::sort(endless_);
  endless_.erase(std::unique(endless_.begin(), endless_.end()), endless_.end());
}

Diagnostic Valuations::fault() const {
  const Problem& problem = problem_.problem;
  if (endless_.empty()) return division_fault(problem);
  std::vector<std::string> names;
  for (const TriggerId id : endless_) {
    const GroundEvent& trigger = problem_.triggers[id];
    names.push_back(call_to_string(problem, problem.triggers[trigger.declaration].name, trigger.arguments));
  }
  return diagnose(
      Severity::error, problem.source, problem.triggers[problem_.triggers[endless_[0]].declaration].span,
      fmt::format("{} firing, in the real world or in someone's beliefs: {}",
                  names.size() == 1 ? "this trigger never stops" : "these triggers never stop", fmt::join(names, ", ")),
      "A trigger's effect must make its precondition false, and no other trigger may undo that.");
}

}  // namespace intrigue
