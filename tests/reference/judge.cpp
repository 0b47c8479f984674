#include "reference/judge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace intrigue::reference {
namespace {

bool is_above(Value a, Value b) { return a.is_number() && b.is_number() && a.as_number() > b.as_number(); }
bool is_at_least(Value a, Value b) { return a.is_number() && (a == b || is_above(a, b)); }

std::vector<Sequence> strict_subsequences(const Sequence& steps) {
  std::vector<Sequence> result;
  for (std::uint64_t kept = 0; kept + 1 < std::uint64_t{1} << steps.size(); ++kept) {
    Sequence& subsequence = result.emplace_back();
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (((kept >> i) & 1U) != 0) subsequence.push_back(steps[i]);
    }
  }
  return result;
}

Value goal_of(const Rules& rules, const Task& task) {
  const Value start = rules.utility(rules.start());
  if (!start.is_number()) throw Broken("the author's utility starts as ?");
  const double utility = start.as_number();
  return Value::number(task.goal.value_or(utility > 0 ? std::floor(utility) + 1 : utility + 1));
}

}  // namespace

Judge::Judge(const Rules& rules, Task task) : rules_(&rules), task_(std::move(task)), goal_(goal_of(rules, task_)) {}

World Judge::next(const World& world, const ActionCall& call) {
  if (++transitions_ > task_.most_transitions) throw TooHard("too many transitions");
  return task_.next ? task_.next(world, call) : rules_->next(world, call);
}

Judge::Path Judge::follow(const World& from, const Sequence& steps) {
  Path path{{}, {from}};
  for (const ActionCall& step : steps) {
    if (!rules_->is_possible(path.worlds.back(), step)) break;
    path.worlds.push_back(next(path.worlds.back(), step));
    path.steps.push_back(step);
  }
  return path;
}

bool Judge::any_extension(Path& path, int most_steps, bool needs_consenters, const Accept& accept) {
  if (most_steps <= 0) return false;
  for (const ActionCall& call : rules_->applicable(path.worlds.back())) {
    if (needs_consenters && rules_->consenters(call).empty()) continue;
    path.worlds.push_back(next(path.worlds.back(), call));
    path.steps.push_back(call);
    if (accept(path) || any_extension(path, most_steps - 1, needs_consenters, accept)) return true;
    path.steps.pop_back();
    path.worlds.pop_back();
  }
  return false;
}

bool Judge::others_agree(const Path& path, const Planner& planner) {
  for (std::size_t i = 0; i < path.steps.size(); ++i) {
    const int budget = planner.budget - 1 - static_cast<int>(i);
    for (const CharacterId other : rules_->consenters(path.steps[i])) {
      if (other == planner.who) continue;
      if (!is_explained(path.steps[i], other, path.worlds[i].believed_by(other), budget, planner.level + 1)) {
        return false;
      }
    }
  }
  return true;
}

bool Judge::reaches(const World& from, const Sequence& steps, Value utility, const Planner& planner) {
  const Path path = follow(from, steps);
  return path.steps.size() == steps.size() && is_at_least(rules_->utility(path.worlds.back(), planner.who), utility) &&
         others_agree(path, planner);
}

bool Judge::is_reason(const Path& plan, const World& before, const Planner& planner) {
  const Value gain = rules_->utility(plan.worlds.back(), planner.who);
  const auto is_worse = [&](const World& world) { return is_above(gain, rules_->utility(world, planner.who)); };
  if (!is_worse(before) || !std::all_of(plan.worlds.begin(), plan.worlds.end() - 1, is_worse)) return false;
  const auto does_as_well = [&](const Sequence& fewer) {
    return reaches(plan.worlds.front(), fewer, gain, planner) || reaches(before, fewer, gain, planner);
  };
  return others_agree(plan, planner) && !reaches(before, plan.steps, gain, planner) &&
         std::ranges::none_of(strict_subsequences(plan.steps), does_as_well);
}

bool Judge::is_explained(const ActionCall& call, CharacterId who, const World& world, int budget, int level) {
  if (is_explained_by({}, call, who, world, budget, level)) return true;
  if (!rules_->is_possible(world, call) || level > task_.epistemic_limit) return false;
  Path path{{}, {next(world, call)}};
  return any_extension(path, budget - 1, true, [&](const Path& plan) {
    return is_reason(plan, world, {who, budget, level});
  });
}

bool Judge::is_explained_by(const Sequence& plan, const ActionCall& call, CharacterId who, const World& world,
                            int budget, int level) {
  if (!rules_->is_possible(world, call)) return false;
  const Path path = follow(next(world, call), plan);
  if (plan.empty()) return is_above(rules_->utility(path.worlds.back(), who), rules_->utility(world, who));
  const auto has_consenter = [&](const ActionCall& step) { return !rules_->consenters(step).empty(); };
  return level <= task_.epistemic_limit && std::ssize(plan) < budget && path.steps.size() == plan.size() &&
         std::ranges::all_of(plan, has_consenter) && is_reason(path, world, {who, budget, level});
}

bool Judge::meets_goal(const World& world) const {
  const Value utility = rules_->utility(world);
  return is_at_least(utility, goal_) && is_above(utility, rules_->utility(rules_->start()));
}

Ruling Judge::rule_on(const Sequence& story) {
  const Path path = follow(rules_->start(), story);
  for (std::size_t i = 0; i < path.steps.size(); ++i) {
    for (const CharacterId who : rules_->consenters(story[i])) {
      const World believed = path.worlds[i].believed_by(who);
      const bool consents = task_.consents ? task_.consents(story[i], who, believed)
                                           : is_explained(story[i], who, believed, task_.character_limit, 1);
      if (!consents) return {Flaw::unexplained_step, i};
    }
  }
  if (path.steps.size() < story.size()) return {Flaw::impossible_step, path.steps.size()};
  return {meets_goal(path.worlds.back()) ? Flaw::none : Flaw::goal_missed};
}

bool Judge::is_minimal(const Sequence& story) {
  return std::ranges::none_of(strict_subsequences(story), [&](const Sequence& fewer) {
    return meets_goal(follow(rules_->start(), fewer).worlds.back()) && is_valid(fewer);
  });
}

std::optional<Sequence> Judge::shortest_story(int author_limit) {
  for (int length = 1; length <= author_limit; ++length) {
    Path path{{}, {rules_->start()}};
    const auto is_story = [&](const Path& tried) {
      return std::ssize(tried.steps) == length && meets_goal(tried.worlds.back()) && is_valid(tried.steps);
    };
    if (any_extension(path, length, false, is_story)) return path.steps;
  }
  return std::nullopt;
}

}  // namespace intrigue::reference
