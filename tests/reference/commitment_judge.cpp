#include "reference/commitment_judge.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace intrigue::reference {
namespace {

Expr constant(const Expr& argument, const Bindings& bindings) { return {.value = term(argument, bindings)}; }

/// Each use of a fluent, with its arguments filled in, inside the `believes` that stand round it.
std::vector<Expr> fluents_in(const Problem& problem, const Expr& expression, Bindings bindings) {
  std::vector<Expr> found;
  const auto add = [&](const Expr& part) {
    std::ranges::move(fluents_in(problem, part, bindings), std::back_inserter(found));
  };
  switch (expression.op) {
    case Op::fluent:
      for (Expr& argument : found.emplace_back(expression).operands) argument = constant(argument, bindings);
      break;
    case Op::believes:
      add(expression.operands[1]);
      for (Expr& use : found) use = {.op = Op::believes, .operands = {constant(expression.operands[0], bindings), use}};
      break;
    case Op::forall:
    case Op::exists:
    case Op::sum:
    case Op::product:
      bindings.resize(expression.slot + 1);
      for (const Value member : problem.types[expression.range].members) {
        bindings.back() = member;
        add(expression.operands[0]);
      }
      break;
    default:
      std::ranges::for_each(expression.operands, add);
  }
  return found;
}

}  // namespace

CommitmentJudge::CommitmentJudge(const Problem& problem, const Rules& rules, Chart& chart, const SearchOptions& options)
    : problem_(&problem),
      rules_(&rules),
      chart_(&chart),
      options_(&options),
      heart_(problem, rules, chart, {}),
      minds_(problem, chart, heart_, options) {
  for (const std::optional<Expr>& utility : problem.utilities) {
    stakes_.push_back(fluents_in(problem, utility.value_or(Expr{}), {}));
  }
}

Standing CommitmentJudge::start() const {
  return {chart_->spot_of(rules_->start()), std::vector<std::set<Outcome>>(stakes_.size())};
}

Value CommitmentJudge::read(Spot spot, CharacterId who, std::size_t stake) const {
  return rules_->ask(chart_->world(spot), stakes_[index(who)][stake]);
}

bool CommitmentJudge::holds(const Outcome& outcome, Spot spot, CharacterId who) const {
  return std::ranges::all_of(outcome, [&](const auto& fact) { return read(spot, who, fact.first) == fact.second; });
}

Outcome CommitmentJudge::outcome_of(const Route& plan, CharacterId who) const {
  Outcome outcome;
  for (std::size_t stake = 0; stake < stakes_[index(who)].size(); ++stake) {
    const Value last = read(plan.spots.back(), who, stake);
    if (last != read(plan.spots.front(), who, stake)) outcome[stake] = last;
  }
  return outcome;
}

std::vector<Route> CommitmentJudge::plans(Spot believed, CharacterId who) {
  std::vector<Route> result;
  for (const Move move : chart_->moves(believed)) {
    const std::vector<CharacterId> consenters = chart_->consenters(move);
    const auto agrees = [&](CharacterId other) {
      const Chooser imagined{{other, 2}, options_->limits.character};
      return other == who || !minds_.grounds(chart_->believed(believed, other), move, imagined).empty();
    };
    if (consenters.empty() || !std::ranges::all_of(consenters, agrees)) continue;
    std::ranges::copy(minds_.grounds(believed, move, minds_.in_person(who)), std::back_inserter(result));
  }
  return result;
}

void CommitmentJudge::reconsider(Standing& standing, CharacterId who, Spot foreseen) {
  std::set<Outcome>& held = standing.intentions[index(who)];
  const auto fulfils = [&](Spot spot) {
    return std::ranges::any_of(held, [&](const Outcome& intention) { return holds(intention, spot, who); });
  };
  const Spot believed = chart_->believed(standing.spot, who);
  if (fulfils(believed)) return held.clear();

  const std::vector<Route> open = plans(believed, who);
  std::set<double> intended_gains;
  for (const Route& plan : open) {
    if (fulfils(plan.spots.back())) intended_gains.insert(chart_->utility(plan.spots.back(), who));
  }
  if (intended_gains.empty()) {
    ++standing.thwarted;
    return held.clear();
  }

  std::set<Outcome> better;
  for (const Route& plan : open) {
    if (chart_->utility(plan.spots.back(), who) <= *intended_gains.rbegin()) continue;
    const Outcome outcome = outcome_of(plan, who);
    const auto reaches = [&](const Route& old) { return holds(outcome, old.spots.back(), who); };
    if (std::ranges::none_of(plans(foreseen, who), reaches)) better.insert(outcome);
  }
  if (better.empty()) return;
  ++standing.turned;
  held = std::move(better);
}

std::optional<Standing> CommitmentJudge::after(const Standing& before, Move move) {
  Standing standing{chart_->next(before.spot, move), before.intentions};
  for (const CharacterId who : rules_->characters()) {
    if (name_of(*problem_, who) == options_->player) continue;
    std::set<Outcome>& held = standing.intentions[index(who)];
    Spot foreseen = chart_->believed(before.spot, who);
    const bool acts = chart_->needs(move, who);
    if (acts) {
      std::set<Outcome> fitting;
      for (const Route& plan : minds_.grounds(foreseen, move, minds_.in_person(who))) {
        if (held.empty()) fitting.insert(outcome_of(plan, who));
        for (const Outcome& intention : held) {
          if (holds(intention, plan.spots.back(), who)) fitting.insert(intention);
        }
      }
      if (fitting.empty()) return std::nullopt;
      if (options_->limits.epistemic > 0) held = std::move(fitting);
      foreseen = chart_->next(foreseen, move);
    }
    if (!held.empty() && (acts || chart_->believed(standing.spot, who) != foreseen))
      reconsider(standing, who, foreseen);
  }
  return standing;
}

}  // namespace intrigue::reference
