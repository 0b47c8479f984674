// The part of ExpressionChecker that puts effects in normal form. A `!` is pushed inward as `negated`.
#include "lang/expression_checker.hpp"

namespace intrigue::lang {

std::optional<Expr> ExpressionChecker::effect(const Node& node, bool negated) {
  if (node.op == Op::negate) {
    std::optional<Expr> inner = effect(nodes_[node.operands[0]], !negated);
    if (inner) inner->span = node.span;
    return inner;
  }
  Expr expr{.op = node.op, .span = node.span};
  if (!fill_effect(node, negated, expr)) return std::nullopt;
  return expr;
}

bool ExpressionChecker::fill_effect(const Node& node, bool negated, Expr& expr) {
  const auto part = [&](NodeId id) { return append(expr, effect(nodes_[id], negated)); };
  switch (node.op) {
    case Op::fluent:
      return flag_effect(node, negated, expr);
    case Op::believes: {
      const bool who = append(expr, character(node.operands[0]));
      return part(node.operands[1]) && who;
    }
    case Op::all:
    case Op::any:
      if ((node.op == Op::any) != negated) {
        return fail(node.span, "an effect cannot leave a choice, as | and a negated & do",
                    "Join effects with &, or choose with \"if\". To assign a condition, put it in brackets.");
      }
      expr.op = Op::all;
      for (const NodeId id : node.operands) part(id);
      return expr.operands.size() == node.operands.size();
    case Op::forall:
    case Op::exists:
      if ((node.op == Op::exists) != negated) {
        return fail(node.span, "an effect cannot leave a choice, as \"exists\" and a negated \"forall\" do",
                    "Use forall, or make the variable a parameter.");
      }
      expr.op = Op::forall;
      return bind(node, expr, [&] { return part(node.operands[0]); });
    case Op::choose:
      return conditional_effect(node, negated, expr);
    case Op::assign:
    case Op::equal:
    case Op::not_equal:
      return assignment(node, (node.op == Op::not_equal) != negated, expr);
    default:
      if (node.op == Op::constant && node.value == Value::boolean(!negated)) return true;
      if (node.op == Op::variable && !name(node, expr)) return false;
      return fail(node.span, "this is not an effect", "Write f() = value, f() or !f(), or True for no change.");
  }
}

bool ExpressionChecker::conditional_effect(const Node& node, bool negated, Expr& expr) {
  const std::size_t count = node.operands.size();
  for (std::size_t i = 0; i < count; ++i) {
    const NodeId id = node.operands[i];
    append(expr, is_branch(i, count) ? effect(nodes_[id], negated) : value(id, boolean_type));
  }
  if (expr.operands.size() != count) return false;
  if (count % 2 == 0) expr.operands.emplace_back();
  return true;
}

bool ExpressionChecker::flag_effect(const Node& node, bool negated, Expr& expr) {
  Expr target{.op = Op::fluent, .span = node.span};
  if (!fluent(node, target)) return false;
  if (target.type != boolean_type) {
    return fail(node.span, "only a boolean fluent is an effect by itself", "Give it a value with =.");
  }
  expr.op = Op::assign;
  expr.operands.reserve(2);
  expr.operands.push_back(std::move(target));
  expr.operands.push_back({.value = Value::boolean(!negated), .span = node.span});
  return true;
}

bool ExpressionChecker::assignment(const Node& node, bool opposite, Expr& expr) {
  if (!is_assignable(nodes_, node.operands[0])) {
    return fail(nodes_[node.operands[0]].span, "only a fluent can be set", "Put the fluent on the left.");
  }
  expr.op = Op::assign;
  expr.operands.reserve(2);
  if (!append(expr, value(node.operands[0]))) return false;
  const TypeId type = expr.operands[0].type;
  if (opposite && type != boolean_type) {
    return fail(node.span, "an effect cannot say only what a fluent is not", "Give it a value with =, or ? for none.");
  }
  if (!append(expr, value(node.operands[1], type))) return false;
  if (!opposite) return true;
  Expr& right = expr.operands[1];
  if (right.op == Op::constant) {
    right.value = Value::boolean(!right.value.is_true());
  } else {
    Expr negation{.op = Op::negate, .span = right.span};
    negation.operands.push_back(std::move(right));
    right = std::move(negation);
  }
  return true;
}

}  // namespace intrigue::lang
