#include "lang/formula.hpp"

#include <algorithm>

#include "intrigue/lang/limits.hpp"

namespace intrigue::build {
namespace {

Formula make(Op op, std::vector<Formula> operands) { return Formula({.op = op, .operands = std::move(operands)}); }

bool is_whole(const Formula& formula, Op op) { return formula.data().op == op && formula.data().depth <= max_nesting; }

/// Extends a list on the left, so that a long `a && b && c` stays one level deep.
Formula join(Op op, const Formula& a, const Formula& b) {
  std::vector<Formula> parts = is_whole(a, op) ? a.data().operands : std::vector{a};
  parts.push_back(b);
  return make(op, std::move(parts));
}

Formula bound(Op op, const Formula& binder, Formula body) {
  return Formula({.op = op, .name = binder.data().name, .type = binder.data().type, .operands = {std::move(body)}});
}

}  // namespace

Formula::Formula(Data data) {
  for (const Formula& operand : data.operands) data.depth = std::max(data.depth, operand.data().depth + 1);
  if (data.depth > max_nesting) data.operands.clear();
  data_ = std::make_shared<const Data>(std::move(data));
}

Formula::Formula(Value value) : Formula(Data{.value = value}) {}

Formula unknown() { return Formula(Formula::Data{}); }

Formula variable(std::string name, std::string type) {
  return Formula({.op = Op::variable, .name = std::move(name), .type = std::move(type)});
}

Formula Fluent::with(std::vector<Formula> arguments) const {
  return Formula({.op = Op::fluent, .name = name, .operands = std::move(arguments)});
}

Formula believes(Formula character, Formula body) {
  return make(Op::believes, {std::move(character), std::move(body)});
}
Formula set(Formula fluent, Formula value) { return make(Op::assign, {std::move(fluent), std::move(value)}); }

Formula is_a(Formula value, std::string type) {
  return Formula({.op = Op::is_a, .type = std::move(type), .operands = {std::move(value)}});
}

Formula when(Formula test, Formula branch, std::optional<Formula> otherwise) {
  std::vector<Formula> operands{std::move(test), std::move(branch)};
  if (otherwise && is_whole(*otherwise, Op::choose)) {
    operands.insert(operands.end(), otherwise->data().operands.begin(), otherwise->data().operands.end());
  } else if (otherwise) {
    operands.push_back(std::move(*otherwise));
  }
  return make(Op::choose, std::move(operands));
}

Formula all(std::vector<Formula> parts) { return make(Op::all, std::move(parts)); }
Formula any(std::vector<Formula> parts) { return make(Op::any, std::move(parts)); }
Formula forall(const Formula& binder, Formula body) { return bound(Op::forall, binder, std::move(body)); }
Formula exists(const Formula& binder, Formula body) { return bound(Op::exists, binder, std::move(body)); }
Formula sum(const Formula& binder, Formula body) { return bound(Op::sum, binder, std::move(body)); }
Formula product(const Formula& binder, Formula body) { return bound(Op::product, binder, std::move(body)); }

Formula operator!(const Formula& a) { return make(Op::negate, {a}); }
Formula operator&&(const Formula& a, const Formula& b) { return join(Op::all, a, b); }
Formula operator||(const Formula& a, const Formula& b) { return join(Op::any, a, b); }
Formula operator==(const Formula& a, const Formula& b) { return make(Op::equal, {a, b}); }
Formula operator!=(const Formula& a, const Formula& b) { return make(Op::not_equal, {a, b}); }
Formula operator<(const Formula& a, const Formula& b) { return make(Op::less, {a, b}); }
Formula operator<=(const Formula& a, const Formula& b) { return make(Op::less_equal, {a, b}); }
Formula operator>(const Formula& a, const Formula& b) { return make(Op::greater, {a, b}); }
Formula operator>=(const Formula& a, const Formula& b) { return make(Op::greater_equal, {a, b}); }
Formula operator+(const Formula& a, const Formula& b) { return make(Op::add, {a, b}); }
Formula operator-(const Formula& a, const Formula& b) { return make(Op::subtract, {a, b}); }
Formula operator*(const Formula& a, const Formula& b) { return make(Op::multiply, {a, b}); }
Formula operator/(const Formula& a, const Formula& b) { return make(Op::divide, {a, b}); }

}  // namespace intrigue::build
