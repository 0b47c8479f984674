#include "ground/instantiator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace intrigue {
namespace {

bool mentions_fluent(const Expr& expr) {
  return expr.op == Op::fluent || std::ranges::any_of(expr.operands, mentions_fluent);
}

TermOp arithmetic(Op op) {
  if (op == Op::add || op == Op::sum) return TermOp::add;
  if (op == Op::subtract) return TermOp::subtract;
  return op == Op::divide ? TermOp::divide : TermOp::multiply;
}

}  // namespace

bool Allowance::review() {
  if (spent_ > most_grounding_steps) refuse_as_too_large(fmt::format("{} steps of grounding", most_grounding_steps));
  if (should_stop_ && should_stop_()) fail({.message = "stopped while grounding the problem", .file = source_.name});
  return !error_;
}

void Allowance::refuse_as_too_large(const std::string& limit) {
  fail(diagnose(Severity::error, source_, span_,
                fmt::format("{} has too many combinations of values: the limit is {}",
                            name_ != nullptr ? fmt::format("\"{}\"", *name_) : "this expression", limit),
                "Use fewer variables, or give them narrower types."));
}

Value default_value(const Problem& problem, PropertyId property) {
  const TypeId type = problem.properties[property].type;
  if (type == boolean_type) return Value::boolean(false);
  return type == number_type ? Value::number(0) : Value::unknown();
}

void Instantiator::bind(std::size_t slot, Value value) {
  if (slot >= slots_.size()) slots_.resize(slot + 1);
  slots_[slot] = value;
}

void Instantiator::bind(std::span<const Value> arguments) { slots_.assign(arguments.begin(), arguments.end()); }

FluentKey Instantiator::key(const Expr& fluent) const {
  FluentKey result{fluent.property, {}};
  for (const Expr& argument : fluent.operands) result.second.push_back(bound(argument));
  return result;
}

MindId Instantiator::inside(const Expr& believes, MindId mind) {
  return builder_.extend(mind, id_at<CharacterId>(index(bound(believes.operands[0]).as_entity())));
}

template <class Visit>
void Instantiator::for_each_binding(const Expr& quantifier, const Visit& visit) {
  for (const Value member : problem_.types[quantifier.range].members) {
    if (!allowance_.spend()) return;
    bind(quantifier.slot, member);
    visit();
  }
}

template <class Visit>
void Instantiator::for_each_branch(const Expr& choose, MindId mind, const Visit& visit) {
  Terms conditions;
  for (std::size_t at = 0; at + 1 < choose.operands.size(); at += 2) {
    conditions.push_back(condition(choose.operands[at], mind, false));
    visit(conditions, choose.operands[at + 1]);
    conditions.back() = condition(choose.operands[at], mind, true);
  }
  visit(conditions, choose.operands.back());
}

TermId Instantiator::junction(bool is_all, const Terms& operands) {
  if (is_all || !making_clues_) return builder_.junction(is_all ? TermOp::all : TermOp::any, operands);
  // A part that holds can teach something even when its neighbour always holds.
  Terms kept;
  std::ranges::copy_if(operands, std::back_inserter(kept), [](TermId id) { return id != never; });
  if (std::ranges::all_of(kept, [](TermId id) { return id == always; })) return kept.empty() ? never : always;
  return kept.size() == 1 ? kept[0] : builder_.compound(TermOp::any, kept);
}

TermId Instantiator::condition(const Expr& expr, MindId mind, bool negated) {
  if (!allowance_.spend()) return never;
  Terms parts;
  switch (expr.op) {
    case Op::constant:
    case Op::variable:
      return bound(expr).is_true() != negated ? always : never;
    case Op::negate:
      return condition(expr.operands[0], mind, !negated);
    case Op::believes:
      return condition(expr.operands[1], inside(expr, mind), negated);
    case Op::all:
    case Op::any:
      for (const Expr& operand : expr.operands) parts.push_back(condition(operand, mind, negated));
      return junction((expr.op == Op::all) != negated, parts);
    case Op::forall:
    case Op::exists:
      for_each_binding(expr, [&] { parts.push_back(condition(expr.operands[0], mind, negated)); });
      return junction((expr.op == Op::forall) != negated, parts);
    case Op::choose:
      for_each_branch(expr, mind, [&](Terms conditions, const Expr& branch) {
        conditions.push_back(condition(branch, mind, negated));
        parts.push_back(junction(true, conditions));
      });
      return junction(false, parts);
    default:
      return making_clues_ ? clue(expr, mind, negated) : comparison(expr, mind, negated);
  }
}

TermId Instantiator::comparison(const Expr& expr, MindId mind, bool negated) {
  if (expr.op == Op::fluent) return builder_.binary(TermOp::equal, value(expr, mind), negated ? never : always);
  TermId left = value(expr.operands[0], mind);
  if (expr.op == Op::is_a) return builder_.type_test(negated ? TermOp::is_not_a : TermOp::is_a, left, expr.range);
  TermId right = value(expr.operands[1], mind);
  if (expr.op == Op::equal || expr.op == Op::not_equal) {
    return builder_.binary((expr.op == Op::equal) != negated ? TermOp::equal : TermOp::not_equal, left, right);
  }
  if ((expr.op == Op::greater || expr.op == Op::greater_equal) != negated) std::swap(left, right);
  const bool strict = (expr.op == Op::less || expr.op == Op::greater) != negated;
  return builder_.binary(strict ? TermOp::less : TermOp::less_equal, left, right);
}

TermId Instantiator::clue(const Expr& expr, MindId mind, bool negated) {
  making_clues_ = false;
  Terms operands{comparison(expr, mind, negated)};
  making_clues_ = true;
  if (operands[0] == always || operands[0] == never) return operands[0];
  Terms forgotten;
  if (expr.op == (negated ? Op::not_equal : Op::equal)) {
    for (const Expr& side : expr.operands) gather_reads(side, mind, true, operands, forgotten);
  } else {
    gather_reads(expr, mind, false, operands, forgotten);
  }
  const std::size_t learnt = operands.size() - 1;
  operands.insert(operands.end(), forgotten.begin(), forgotten.end());
  return builder_.compound(TermOp::clue, operands, learnt);
}

void Instantiator::gather_reads(const Expr& expr, MindId mind, bool whole_side, Terms& learnt, Terms& forgotten) {
  switch (expr.op) {
    case Op::fluent:
      if (const TermId read = value(expr, mind); builder_.code()[read].op == TermOp::read) {
        (whole_side || expr.type == boolean_type ? learnt : forgotten).push_back(read);
      }
      return;
    case Op::believes:
      return gather_reads(expr.operands[1], inside(expr, mind), whole_side, learnt, forgotten);
    case Op::forall:
    case Op::exists:
    case Op::sum:
    case Op::product:
      return for_each_binding(expr, [&] { gather_reads(expr.operands[0], mind, false, learnt, forgotten); });
    default:
      for (const Expr& operand : expr.operands) gather_reads(operand, mind, false, learnt, forgotten);
  }
}

TermId Instantiator::value(const Expr& expr, MindId mind) {
  Terms parts;
  switch (expr.op) {
    case Op::constant:
    case Op::variable:
      return builder_.constant(bound(expr));
    case Op::fluent:
      return resolve_(key(expr), mind);
    case Op::believes:
      return value(expr.operands[1], inside(expr, mind));
    case Op::sum:
    case Op::product: {
      for_each_binding(expr, [&] { parts.push_back(value(expr.operands[0], mind)); });
      if (parts.empty()) return builder_.constant(Value::number(expr.op == Op::sum ? 0 : 1));
      TermId total = parts.back();
      for (std::size_t at = parts.size() - 1; at-- > 0;) total = builder_.binary(arithmetic(expr.op), parts[at], total);
      return total;
    }
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide: {
      const TermId left = value(expr.operands[0], mind);
      return builder_.binary(arithmetic(expr.op), left, value(expr.operands[1], mind));
    }
    case Op::choose:
      if (expr.type == boolean_type) break;
      for_each_branch(expr, mind, [&](const Terms& conditions, const Expr& branch) {
        const TermId own_test = &branch == &expr.operands.back() ? always : conditions.back();
        parts.push_back(falls_through_ ? own_test : junction(true, conditions));
        parts.push_back(value(branch, mind));
      });
      return builder_.choose(parts);
    default:
      break;
  }
  return condition(expr, mind, false);
}

TermId Instantiator::surprise(const Expr& expr) {
  making_clues_ = true;
  const TermId tree = condition(expr);
  making_clues_ = false;
  return tree;
}

TermId Instantiator::answer(const Expr& expr) {
  falls_through_ = true;
  const TermId term = value(expr, here);
  falls_through_ = false;
  return term;
}

TermId Instantiator::utility(const std::optional<Expr>& expr) {
  const TermId zero = builder_.constant(Value::number(0));
  if (!expr) return zero;
  if (expr->type != boolean_type) return answer(*expr);
  falls_through_ = true;
  const TermId met = condition(*expr);
  falls_through_ = false;
  return builder_.choose(std::array{met, builder_.constant(Value::number(1)), always, zero});
}

std::vector<WrittenAssignment> Instantiator::effect(const Expr& expr) {
  std::vector<WrittenAssignment> out;
  effect(expr, here, always, false, out);
  return out;
}

void Instantiator::effect(const Expr& expr, MindId mind, TermId guard, bool conditional,
                          std::vector<WrittenAssignment>& out) {
  if (guard == never) return;
  switch (expr.op) {
    case Op::assign: {
      const Expr* target = &expr.operands.front();
      MindId target_mind = mind;
      for (; target->op == Op::believes; target = &target->operands[1]) target_mind = inside(*target, target_mind);
      const Expr& right = expr.operands[1];
      out.push_back(
          {guard, target_mind, key(*target), value(right, mind), mentions_fluent(right), conditional, expr.span});
      return;
    }
    case Op::believes:
      return effect(expr.operands[1], inside(expr, mind), guard, conditional, out);
    case Op::forall:
      return for_each_binding(expr, [&] { effect(expr.operands[0], mind, guard, conditional, out); });
    case Op::choose:
      return for_each_branch(expr, mind, [&](const Terms& conditions, const Expr& branch) {
        effect(branch, mind, builder_.both(guard, junction(true, conditions)), true, out);
      });
    default:
      for (const Expr& operand : expr.operands) effect(operand, mind, guard, conditional, out);
  }
}

}  // namespace intrigue
