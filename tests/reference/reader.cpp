#include "reference/reader.hpp"

#include <algorithm>

namespace intrigue::reference {
namespace {

Op flipped(Op op) {
  switch (op) {
    case Op::equal:
      return Op::not_equal;
    case Op::not_equal:
      return Op::equal;
    case Op::less:
      return Op::greater_equal;
    case Op::less_equal:
      return Op::greater;
    case Op::greater:
      return Op::less_equal;
    case Op::greater_equal:
      return Op::less;
    default:
      return op;
  }
}

bool compare(Op op, Value a, Value b) {
  const bool numbers = a.is_number() && b.is_number();
  const bool below = numbers && a.as_number() < b.as_number();
  const bool above = numbers && a.as_number() > b.as_number();
  switch (op) {
    case Op::equal:
      return a == b;
    case Op::not_equal:
      return a != b;
    case Op::less:
      return below;
    case Op::less_equal:
      return below || a == b;
    case Op::greater:
      return above;
    default:
      return above || a == b;
  }
}

std::optional<Value> calculate(Op op, std::optional<Value> a, std::optional<Value> b) {
  if (!a || !b) return std::nullopt;
  const Value zero = Value::number(0);
  if (op == Op::divide && *b == zero) throw Broken("division by zero");
  if (!a->is_number() || !b->is_number()) {
    return op == Op::multiply && (*a == zero || *b == zero) ? zero : Value::unknown();
  }
  switch (op) {
    case Op::add:
      return Value::number(a->as_number() + b->as_number());
    case Op::subtract:
      return Value::number(a->as_number() - b->as_number());
    case Op::multiply:
      return Value::number(a->as_number() * b->as_number());
    default:
      return Value::number(a->as_number() / b->as_number());
  }
}

bool mentions_fluent(const Expr& expression) {
  return expression.op == Op::fluent || std::ranges::any_of(expression.operands, mentions_fluent);
}

const Expr& without_believes(const Expr& expression) {
  return expression.op == Op::believes ? without_believes(expression.operands[1]) : expression;
}

bool is_binder(Op op) { return op == Op::forall || op == Op::exists || op == Op::sum || op == Op::product; }

}  // namespace

Value term(const Expr& expression, const Bindings& bindings) {
  return expression.op == Op::variable ? bindings.at(expression.slot) : expression.value;
}

CharacterId as_character(Value value) { return id_at<CharacterId>(index(value.as_entity())); }

std::vector<Bindings> all_arguments(const Problem& problem, const std::vector<Parameter>& parameters) {
  std::vector<Bindings> result(1);
  for (const Parameter& parameter : parameters) {
    const Bindings choices = parameter.constant ? Bindings{*parameter.constant} : problem.types[parameter.type].members;
    std::vector<Bindings> longer;
    for (const Bindings& prefix : result) {
      for (const Value choice : choices) longer.emplace_back(prefix).push_back(choice);
    }
    result = std::move(longer);
  }
  return result;
}

Vocabulary::Vocabulary(const Problem& problem) : problem_(&problem) {
  for (const Property& property : problem.properties) {
    Value unset = Value::unknown();
    if (property.type == boolean_type) unset = Value::boolean(false);
    if (property.type == number_type) unset = Value::number(0);
    auto& fluents = fluents_.emplace_back();
    for (const Bindings& arguments : all_arguments(problem, property.parameters)) {
      fluents[arguments] = defaults_.size();
      defaults_.push_back(unset);
    }
  }
}

Fluent Vocabulary::fluent(const Expr& use, const Bindings& bindings) const {
  Bindings arguments;
  for (const Expr& operand : use.operands) arguments.push_back(term(operand, bindings));
  return fluents_[use.property].at(arguments);
}

Reader Reader::within(const Expr& believes) const {
  const CharacterId who = as_character(term(believes.operands[0], bindings_));
  Reader inner = *this;
  inner.world_ = world_.believed_by(who);
  inner.chain_.push_back(who);
  return inner;
}

Reader Reader::moved_to(const World& root) const {
  Reader moved = *this;
  moved.world_ = root;
  for (const CharacterId who : chain_) moved.world_ = moved.world_.believed_by(who);
  return moved;
}

std::vector<Reader> Reader::instances(const Expr& binder) const {
  std::vector<Reader> result;
  for (const Value member : vocabulary_->problem().types[binder.range].members) {
    Bindings& bindings = result.emplace_back(*this).bindings_;
    if (bindings.size() <= binder.slot) bindings.resize(binder.slot + 1);
    bindings[binder.slot] = member;
  }
  return result;
}

Reader::Place Reader::place_of(const Expr& fluent) const {
  if (fluent.op == Op::believes) return within(fluent).place_of(fluent.operands[1]);
  return {chain_.size(), chain_, vocabulary_->fluent(fluent, bindings_)};
}

std::optional<std::size_t> Reader::branch(const Expr& choice) const {
  const bool lenient = falls_through_ && choice.type != boolean_type;
  const std::size_t otherwise = choice.operands.size() - 1;
  for (std::size_t test = 0; test < otherwise; test += 2) {
    if (holds(choice.operands[test])) return test + 1;
    if (!lenient && !holds(choice.operands[test], false)) return std::nullopt;
  }
  return otherwise;
}

bool Reader::holds(const Expr& condition, bool positive) const {
  const std::vector<Expr>& operands = condition.operands;
  switch (condition.op) {
    case Op::constant:
    case Op::variable:
    case Op::fluent:
      return value(condition) == Value::boolean(positive);
    case Op::believes:
      return within(condition).holds(operands[1], positive);
    case Op::negate:
      return holds(operands[0], !positive);
    case Op::all:
    case Op::any: {
      const auto part_holds = [&](const Expr& part) { return holds(part, positive); };
      return (condition.op == Op::all) == positive ? std::ranges::all_of(operands, part_holds)
                                                   : std::ranges::any_of(operands, part_holds);
    }
    case Op::forall:
    case Op::exists: {
      const auto body_holds = [&](const Reader& instance) { return instance.holds(operands[0], positive); };
      return (condition.op == Op::forall) == positive ? std::ranges::all_of(instances(condition), body_holds)
                                                      : std::ranges::any_of(instances(condition), body_holds);
    }
    case Op::choose: {
      const auto taken = branch(condition);
      return taken && holds(operands[*taken], positive);
    }
    default:
      return compares(condition, positive);
  }
}

bool Reader::compares(const Expr& comparison, bool positive) const {
  const auto left = value(comparison.operands[0]);
  if (comparison.op == Op::is_a) {
    const std::vector<Value>& members = vocabulary_->problem().types[comparison.range].members;
    return left && (std::ranges::find(members, *left) != members.end()) == positive;
  }
  const auto right = value(comparison.operands[1]);
  return left && right && compare(positive ? comparison.op : flipped(comparison.op), *left, *right);
}

std::optional<Value> Reader::value(const Expr& expression) const {
  const std::vector<Expr>& operands = expression.operands;
  switch (expression.op) {
    case Op::constant:
    case Op::variable:
      return term(expression, bindings_);
    case Op::fluent:
      return world_.value(vocabulary_->fluent(expression, bindings_));
    case Op::believes:
      return within(expression).value(operands[1]);
    case Op::sum:
    case Op::product: {
      const bool is_sum = expression.op == Op::sum;
      std::optional<Value> total = Value::number(is_sum ? 0 : 1);
      for (auto rest = instances(expression); !rest.empty(); rest.pop_back()) {
        total = calculate(is_sum ? Op::add : Op::multiply, rest.back().value(operands[0]), total);
      }
      return total;
    }
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
      return calculate(expression.op, value(operands[0]), value(operands[1]));
    default:
      break;
  }
  if (expression.type == boolean_type) return Value::boolean(holds(expression));
  const auto taken = branch(expression);
  return taken ? value(operands[*taken]) : std::nullopt;
}

Value Reader::answer(const Expr& expression) const {
  Reader lenient = *this;
  lenient.falls_through_ = true;
  return lenient.value(expression).value_or(Value::unknown());
}

void Reader::each(Op op, const Expr& expression, const Visit& visit) const {
  if (expression.op == op) {
    visit(*this, expression);
  } else if (expression.op == Op::believes) {
    within(expression).each(op, expression.operands[1], visit);
  } else if (is_binder(expression.op)) {
    for (const Reader& instance : instances(expression)) instance.each(op, expression.operands[0], visit);
  } else {
    for (const Expr& operand : expression.operands) each(op, operand, visit);
  }
}

bool Reader::assigns(const Expr& effect) const {
  bool found = false;
  each(Op::assign, effect, [&](const Reader& /*reader*/, const Expr& /*assignment*/) { found = true; });
  return found;
}

void Reader::claim(Claims& claims, const Place& place, int rank, Value value) {
  const std::pair offer(rank, value);
  auto& best = claims.try_emplace(place, offer).first->second;
  best = std::min(best, offer);
}

Writes Reader::winners(const Claims& claims) {
  Writes result;
  for (const auto& [place, best] : claims) {
    result.push_back({std::get<1>(place), std::get<2>(place), best.second});
  }
  return result;
}

Writes Reader::writes(const Expr& effect) const {
  Claims claims;
  collect_writes(effect, claims);
  return winners(claims);
}

void Reader::collect_writes(const Expr& effect, Claims& claims) const {
  const std::vector<Expr>& operands = effect.operands;
  switch (effect.op) {
    case Op::assign:
      if (const auto assigned = value(operands[1])) {
        claim(claims, place_of(operands[0]), mentions_fluent(operands[1]) ? 1 : 0, *assigned);
      }
      break;
    case Op::believes:
      within(effect).collect_writes(operands[1], claims);
      break;
    case Op::forall:
      for (const Reader& instance : instances(effect)) instance.collect_writes(operands[0], claims);
      break;
    case Op::choose:
      if (const auto taken = branch(effect)) collect_writes(operands[*taken], claims);
      break;
    default:
      for (const Expr& part : operands) collect_writes(part, claims);
  }
}

Writes Reader::repairs(const Expr& precondition, CharacterId observer) const {
  const World believed = world_.believed_by(observer);
  if (moved_to(believed).holds(precondition)) return {};
  Claims claims;
  collect_repairs(precondition, true, believed, claims);
  Writes result = winners(claims);
  for (Write& write : result) write.chain.insert(write.chain.begin(), observer);
  return result;
}

void Reader::collect_repairs(const Expr& condition, bool positive, const World& believed, Claims& claims) const {
  if (!holds(condition, positive)) return;
  const std::vector<Expr>& operands = condition.operands;
  switch (condition.op) {
    case Op::believes:
      within(condition).collect_repairs(operands[1], positive, believed, claims);
      break;
    case Op::negate:
      collect_repairs(operands[0], !positive, believed, claims);
      break;
    case Op::all:
    case Op::any:
      for (const Expr& part : operands) collect_repairs(part, positive, believed, claims);
      break;
    case Op::forall:
    case Op::exists:
      for (const Reader& instance : instances(condition)) {
        instance.collect_repairs(operands[0], positive, believed, claims);
      }
      break;
    case Op::choose:
      if (const auto taken = branch(condition)) {
        for (std::size_t test = 0; test < *taken; test += 2) {
          collect_repairs(operands[test], test + 1 == *taken, believed, claims);
        }
        collect_repairs(operands[*taken], positive, believed, claims);
      }
      break;
    default:
      learn_from(condition, positive, believed, claims);
  }
}

void Reader::learn_from(const Expr& comparison, bool positive, const World& believed, Claims& claims) const {
  if (moved_to(believed).holds(comparison, positive)) return;
  const bool is_equality = (positive ? comparison.op : flipped(comparison.op)) == Op::equal;
  each(Op::fluent, comparison, [&](const Reader& reader, const Expr& use) {
    const Fluent fluent = vocabulary_->fluent(use, reader.bindings_);
    const Value truth = reader.world_.value(fluent);
    if (reader.moved_to(believed).world_.value(fluent) == truth) return;
    const auto is_whole = [&](const Expr& side) { return &without_believes(side) == &use; };
    const bool taught = use.type == boolean_type || (is_equality && std::ranges::any_of(comparison.operands, is_whole));
    claim(claims, reader.place_of(use), taught ? 0 : 1, taught ? truth : Value::unknown());
  });
}

}  // namespace intrigue::reference
