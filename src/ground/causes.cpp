#include "intrigue/ground/causes.hpp"

#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace intrigue {
namespace {

CodeSet code_set(const Fluent& fluent, Value value) {
  return fluent.wide() ? every_code : CodeSet{1} << (fluent.encode(value) % 64);
}

Way sign_of(const Term& term) {
  const double number = term.op == TermOp::constant ? term.constant().as_number() : 0;
  if (!std::isfinite(number) || number == 0) return Way::either;
  return number > 0 ? Way::up : Way::down;
}

/// Knows `f = f + k`, `f = k + f` and `f = f - k`.
Way way_of(const Code& code, const Assignment& assignment) {
  const Term& value = code[assignment.value];
  if (value.op != TermOp::add && value.op != TermOp::subtract) return Way::either;
  for (std::size_t side = 0; side < 2; ++side) {
    const Term& old = code[code.operands(value)[side]];
    if (old.op == TermOp::read && old.fluent == assignment.fluent && old.mind == here &&
        slope(code, value, side) == Way::up) {
      return times(sign_of(code[code.operands(value)[1 - side]]), slope(code, value, 1 - side));
    }
  }
  return Way::either;
}

/// The ends of a range. Anything that is not a number counts as beyond both.
struct Extent {
  static constexpr double infinity = std::numeric_limits<double>::infinity();
  double low = infinity;
  double high = -infinity;

  void include(const ValueSet& values) {
    if (values.wide || values.listed.empty() || !values.listed.front().is_number() ||
        !values.listed.back().is_number()) {
      *this = {-infinity, infinity};
    } else {
      low = std::min(low, values.listed.front().as_number());
      high = std::max(high, values.listed.back().as_number());
    }
  }
};

}  // namespace

CodeSet codes_of(const GroundProblem& problem, const Assignment& assignment) {
  const Term& value = problem.code[assignment.value];
  return value.op == TermOp::constant ? code_set(problem.fluents[assignment.fluent], value.constant()) : every_code;
}

Way slope(const Code& code, const Term& term, std::size_t operand) {
  if (term.op == TermOp::add) return Way::up;
  if (term.op == TermOp::subtract) return operand == 0 ? Way::up : Way::down;
  return term.op == TermOp::divide && operand == 1 ? Way::either : sign_of(code[code.operands(term)[1 - operand]]);
}

Causes::Causes(const GroundProblem& problem)
    : problem_(problem),
      starts_(problem.fluents.size() + 1),
      gains_(problem.character_count()),
      losses_(problem.character_count()) {
  const auto for_each_assignment = [&](const auto& visit) {
    for (auto number = static_cast<std::uint32_t>(problem.actions.size() + problem.triggers.size()); number-- > 0;) {
      for (const Assignment& assignment : event(number).assignments) {
        if (assignment.mind == here) visit(number, assignment);
      }
    }
  };
  for_each_assignment([&](std::uint32_t, const Assignment& assignment) { ++starts_[index(assignment.fluent)]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  writes_.resize(starts_.back());
  for_each_assignment([&](std::uint32_t number, const Assignment& assignment) {
    writes_[--starts_[index(assignment.fluent)]] = {&assignment, codes_of(problem, assignment), number,
                                                    way_of(problem.code, assignment)};
  });
}

const ValueSet& Causes::range(TermId term) {
  const auto [known, is_new] = ranges_.try_emplace(term);
  if (is_new) {
    const auto domain = [&](FluentId id) {
      const Fluent& fluent = problem_.fluents[id];
      return ValueSet{{fluent.domain.begin(), fluent.domain.end()}, fluent.wide()};
    };
    known->second = possible_values(problem_.code, term, domain, [](TermId) { return true; });
  }
  return known->second;
}

void Causes::for_each_lever(TermId id, Way way, absl::FunctionRef<void(const Lever&)> visit) {
  const Code& code = problem_.code;
  const Term& term = code[id];
  const std::span<const TermId> operands = code.operands(term);
  switch (term.op) {
    case TermOp::among:
      return visit({term.fluent, way == Way::either ? every_code : way == Way::up ? term.payload : ~term.payload});
    case TermOp::read: {
      const std::vector<Value>& domain = problem_.fluents[term.fluent].domain;
      if (way == Way::either || domain.empty() || domain.size() > 64 || !domain.front().is_number()) {
        return visit({term.fluent, every_code, way});
      }
      return visit({term.fluent, ~(CodeSet{1} << (way == Way::up ? 0 : domain.size() - 1)), way});
    }
    case TermOp::choose:
      return choice_levers(operands, way, visit);
    case TermOp::equal:
    case TermOp::not_equal:
      if (code[operands[0]].op == TermOp::read && code[operands[1]].op == TermOp::constant &&
          way == (term.op == TermOp::equal ? Way::up : Way::down)) {
        const FluentId fluent = code[operands[0]].fluent;
        return visit({fluent, code_set(problem_.fluents[fluent], code[operands[1]].constant())});
      }
      break;
    default:
      break;
  }
  for (std::size_t at = 0; at < operands.size(); ++at) {
    Way inner = Way::either;
    if (term.op == TermOp::all || term.op == TermOp::any) inner = Way::up;
    if (term.op == TermOp::less || term.op == TermOp::less_equal) inner = at == 0 ? Way::down : Way::up;
    if (term.op >= TermOp::add && term.op <= TermOp::divide) inner = slope(code, term, at);
    for_each_lever(operands[at], times(way, inner), visit);
  }
}

void Causes::choice_levers(std::span<const TermId> operands, Way way, absl::FunctionRef<void(const Lever&)> visit) {
  Extent later;
  if (operands[operands.size() - 2] != always) later.include({});
  for (std::size_t at = operands.size(); at > 0; at -= 2) {
    const ValueSet& values = range(operands[at - 1]);
    Extent branch;
    branch.include(values);
    Way taken = Way::either;
    if (branch.low >= later.high) taken = Way::up;
    if (branch.high <= later.low) taken = Way::down;
    for_each_lever(operands[at - 2], times(way, taken), visit);
    for_each_lever(operands[at - 1], way, visit);
    later.include(values);
  }
}

// Worlds are settled, so a trigger fires only after something has moved its precondition up.
void Causes::find_gains(CharacterId who, Way way, Gains& gains) {
  gains.known = true;
  gains.events.resize(problem_.actions.size() + problem_.triggers.size());
  for (std::vector<TermId> open{problem_.utility(who)}; !open.empty();) {
    const TermId term = open.back();
    open.pop_back();
    if (problem_.code[term].depth > 0) {
      std::ranges::fill(gains.events, 1);
      gains.any = true;
      break;
    }
    for_each_lever(term, std::exchange(way, Way::up), [&](const Lever& lever) {
      for (const Write& write : writes(lever.fluent)) {
        if (!write.pulls(lever) || gains.events[write.event] != 0) continue;
        gains.events[write.event] = 1;
        if (is_action(write.event)) {
          gains.any = true;
        } else {
          open.push_back(event(write.event).precondition.whole);
        }
      }
    });
  }
}

// It is not enough that no utility depends on an action. Even a pointless step uses up budget, which can give a later
// step a reason. And any precondition can surprise someone.
void Causes::find_what_matters() {
  IdVector<FluentId, std::uint8_t> is_read(problem_.fluents.size());
  const auto note = [&](TermId term) {
    problem_.code.for_each_read(term, [&](const Term& read) { is_read[read.fluent] = 1; });
  };
  for (const TermId utility : problem_.utilities) note(utility);
  for (const auto& audience : problem_.audiences) {
    for (const Condition& observing : audience) note(observing.whole);
  }
  for (std::uint32_t number = 0; number < problem_.actions.size() + problem_.triggers.size(); ++number) {
    note(event(number).precondition.whole);
    for (const Assignment& assignment : event(number).assignments) {
      note(assignment.guard);
      note(assignment.value);
    }
  }
  for (const Action& action : problem_.actions) {
    const auto is_noticed = [&](const Assignment& assignment) { return is_read[assignment.fluent] != 0; };
    matters_.push_back(action.surprise != always || std::ranges::any_of(action.assignments, is_noticed) ? 1 : 0);
  }
}

}  // namespace intrigue
