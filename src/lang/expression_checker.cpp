#include "lang/expression_checker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lang/temperament_checker.hpp"
#include "lang/text.hpp"

namespace intrigue::lang {
namespace {

TypeId type_of(const Problem& problem, Value value) {
  if (value.is_entity()) return problem.entities[value.as_entity()].types.front();
  if (value.is_unknown()) return entity_type;
  return value.is_number() ? number_type : boolean_type;
}

}  // namespace

bool ExpressionChecker::append(Expr& expr, std::optional<Expr>&& operand) {
  if (operand) expr.operands.push_back(std::move(*operand));
  return operand.has_value();
}

bool ExpressionChecker::fail(Span span, std::string_view message, std::string_view suggestion) {
  report_.error(span, std::string(message), std::string(suggestion));
  return false;
}

std::optional<Expr> ExpressionChecker::value(NodeId id) {
  const Node& node = nodes_[id];
  Expr expr{.op = node.op, .span = node.span};
  expr.operands.reserve(node.op == Op::fluent ? 0 : node.operands.size());
  if (!fill(node, expr)) return std::nullopt;
  return expr;
}

std::optional<Expr> ExpressionChecker::value(NodeId id, TypeId type) {
  std::optional<Expr> expr = value(id);
  if (expr && !symbols_.fits(*expr, type)) {
    wrong_type(*expr, type);
    expr.reset();
  }
  return expr;
}

bool ExpressionChecker::fill(const Node& node, Expr& expr) {
  switch (node.op) {
    case Op::constant:
      expr.value = node.value;
      expr.type = type_of(symbols_.problem(), node.value);
      return true;
    case Op::variable:
      return name(node, expr);
    case Op::fluent:
      return fluent(node, expr);
    case Op::believes: {
      const bool who = append(expr, character(node.operands[0]));
      if (!append(expr, value(node.operands[1]))) return false;
      expr.type = expr.operands.back().type;
      return who;
    }
    case Op::negate:
    case Op::all:
    case Op::any:
      return operands(node, boolean_type, expr);
    case Op::forall:
    case Op::exists:
      return bind(node, expr, [&] { return operands(node, boolean_type, expr); });
    case Op::sum:
    case Op::product:
      return bind(node, expr, [&] { return operands(node, number_type, expr); });
    case Op::choose:
      return conditional(node, expr);
    case Op::is_a:
      return type_test(node, expr);
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
      return operands(node, number_type, expr);
    case Op::assign:
      return fail(node.span, "\"=\" sets a fluent, which only an effect can do", "To compare, write ==.");
    default:
      return comparison(node, expr);
  }
}

bool ExpressionChecker::name(const Node& node, Expr& expr) {
  for (std::size_t slot = variables_.size(); slot-- > 0;) {
    const Variable& variable = variables_[slot];
    if (variable.name != node.name.text) continue;
    expr.slot = static_cast<std::uint32_t>(slot);
    expr.type = variable.type.value_or(entity_type);
    return variable.type.has_value();
  }
  const std::optional<EntityId> entity = symbols_.entity(node.name.text);
  if (!entity) {
    unknown_name(node.name);
    return false;
  }
  expr.op = Op::constant;
  expr.value = Value::entity(*entity);
  expr.type = type_of(symbols_.problem(), expr.value);
  return true;
}

bool ExpressionChecker::is_term(const Node& node) {
  return node.op == Op::variable || (node.op == Op::constant && !node.value.is_unknown()) ||
         fail(node.span, "this must be a variable or a known constant", "Name an entity or a variable.");
}

std::optional<Expr> ExpressionChecker::character(NodeId id) {
  return is_term(nodes_[id]) ? value(id, character_type) : std::nullopt;
}

std::optional<std::vector<Expr>> ExpressionChecker::arguments(const Node& call) {
  Expr list;
  list.operands.reserve(call.operands.size());
  for (const NodeId id : call.operands) {
    if (is_term(nodes_[id])) append(list, value(id));
  }
  if (list.operands.size() != call.operands.size()) return std::nullopt;
  return std::move(list.operands);
}

bool ExpressionChecker::fluent(const Node& node, Expr& expr) {
  const Overloads* overloads = symbols_.properties(node.name.text);
  if (overloads == nullptr && !excused_.contains(node.name.text)) unknown_property(node.name);
  std::optional<std::vector<Expr>> given = arguments(node);
  if (!given || overloads == nullptr) return false;
  const Overloads::Entry* picked = symbols_.pick(*overloads, *given);
  if (picked == nullptr) {
    if (!excused_.contains(node.name.text)) mismatch(node, *given, *overloads);
    return false;
  }
  expr.property = id_at<PropertyId>(picked->position);
  expr.type = symbols_.problem().properties[expr.property].type;
  expr.operands = std::move(*given);
  return true;
}

bool ExpressionChecker::operands(const Node& node, TypeId type, Expr& expr) {
  expr.type = type;
  for (const NodeId id : node.operands) append(expr, value(id, type));
  return expr.operands.size() == node.operands.size();
}

bool ExpressionChecker::conditional(const Node& node, Expr& expr) {
  const std::size_t count = node.operands.size();
  for (std::size_t i = 0; i < count; ++i) {
    append(expr, is_branch(i, count) ? value(node.operands[i]) : value(node.operands[i], boolean_type));
  }
  if (expr.operands.size() != count) return false;
  if (count % 2 == 0) expr.operands.emplace_back();

  // `fits` looks at the branches only when the type of the whole does not settle the matter.
  const auto all_fit = [&](TypeId type) {
    expr.type = type == boolean_type ? number_type : boolean_type;
    return symbols_.fits(expr, type);
  };
  std::vector<TypeId> candidates = ancestors(symbols_.problem(), expr.operands[1].type);
  candidates.push_back(number_type);
  if (const auto common = std::ranges::find_if(candidates, all_fit); common != candidates.end()) {
    expr.type = *common;
    return true;
  }
  if (count % 2 == 0) return fail(node.span, "an \"if\" that gives a value needs an \"else\"", "Add one: else 0.");
  return fail(node.span, "the branches of this \"if\" give different kinds of value",
              "Make them all booleans, all numbers or all entities.");
}

bool ExpressionChecker::type_test(const Node& node, Expr& expr) {
  const std::optional<TypeId> type = symbols_.type(node.type, report_);
  if (!append(expr, value(node.operands[0])) || !type) return false;
  if (*type == number_type) {
    return fail(node.type.span, "\":\" cannot test for a number", "To see if a number is known, write != ?.");
  }
  if (*type == boolean_type) {
    report_.warn(node.span, "whether a value is a boolean never changes", "Remove this test.");
    expr = {.value = Value::boolean(expr.operands[0].type == boolean_type), .span = node.span};
    return true;
  }
  if (!symbols_.fits(expr.operands[0], entity_type)) {
    report_.warn(node.span, fmt::format("this never holds: the left side is {}", symbols_.describe(expr.operands[0])),
                 "Test an entity.");
  }
  expr.range = *type;
  return true;
}

bool ExpressionChecker::comparison(const Node& node, Expr& expr) {
  for (const NodeId id : node.operands) append(expr, value(id));
  if (expr.operands.size() != 2) return false;
  const Expr& left = expr.operands[0];
  const Expr& right = expr.operands[1];
  const auto both_fit = [&](TypeId type) { return symbols_.fits(left, type) && symbols_.fits(right, type); };
  const auto warn = [&](std::string_view what, const char* suggestion) {
    report_.warn(
        node.span,
        fmt::format("{}: the left is {} and the right is {}", what, symbols_.describe(left), symbols_.describe(right)),
        suggestion);
  };
  if (node.op != Op::equal && node.op != Op::not_equal) {
    if (left.type != number_type || right.type != number_type) {
      warn("only numbers have an order", "Compare two numbers, or use == or !=.");
    }
  } else if (!both_fit(boolean_type) && !both_fit(number_type) && !both_fit(entity_type)) {
    warn("these two sides are never equal", left.type == boolean_type || right.type == boolean_type
                                                ? "Compare a boolean with True or False."
                                                : "Compare two numbers or two entities.");
  }
  return true;
}

void ExpressionChecker::unknown_name(const Name& name) {
  Speller speller(name.text);
  if (!report_.full()) {
    for (const Variable& variable : variables_) speller.consider(variable.name);
    for (const Entity& entity : symbols_.problem().entities) speller.consider(entity.name);
  }
  speller.consider("True");
  speller.consider("False");
  std::string suggestion = speller.suggestion(fmt::format("Declare it: entity {} : type;", name.text));
  if (name.text == last_unbound_) {
    suggestion = "The body of a quantifier ends at & or |. To reach this far, put brackets around the body.";
  }
  if (name.text.ends_with("”") || name.text.ends_with("’")) suggestion = "Remove the curly quotes.";
  if (symbols_.properties(name.text) != nullptr)
    suggestion = fmt::format("A fluent needs brackets: {}(...).", name.text);
  if (name.text == "null") suggestion = "Write ? for the unknown value.";
  report_.error(name.span, fmt::format("no entity or variable is called \"{}\"", name.text), std::move(suggestion));
}

void ExpressionChecker::unknown_property(const Name& name) {
  Speller speller(name.text);
  if (!report_.full()) {
    for (const Property& property : symbols_.problem().properties) speller.consider(property.name);
  }
  std::string advice = fmt::format("Declare it: property {}(...) : type;", name.text);
  if (is_temperament_word(name.text)) {
    advice += " Or, to describe a character, use a colon. " + temperament_example(name.text);
  }
  report_.error(name.span, fmt::format("no property is called \"{}\"", name.text),
                name.text == "believes" ? "Write believes(Character, expression)." : speller.suggestion(advice));
}

void ExpressionChecker::wrong_type(const Expr& expr, TypeId wanted) {
  const char* suggestion = "Only declared types count: declare it with that type, or one that descends from it.";
  if (wanted == boolean_type) {
    suggestion = "Use True, False, or a comparison such as == or >.";
  } else if (wanted == number_type) {
    suggestion = "To count a condition, write (if(condition) 1 else 0).";
  } else if (!symbols_.is_subtype(expr.type, entity_type)) {
    suggestion = "Name an entity, or write ? for none.";
  }
  report_.error(expr.span,
                fmt::format("this is {}, but must be {}", symbols_.describe(expr), symbols_.describe(wanted)),
                suggestion);
}

std::nullopt_t ExpressionChecker::mismatch(const Node& call, const std::vector<Expr>& arguments,
                                           const Overloads& overloads) {
  if (report_.full()) return report_.error(call.span, {});
  constexpr std::size_t most_shown = 8;
  const std::vector<Overloads::Entry>& signatures = overloads.all();
  std::string declared;
  for (std::size_t i = 0; i < std::min(signatures.size(), most_shown); ++i) {
    declared +=
        (i == 0 ? "It is declared as " : " and as ") + symbols_.signature(call.name.text, signatures[i].signature);
  }
  declared += signatures.size() > most_shown ? " and more." : ".";

  const auto same_length = [&](const Signature& parameters) { return parameters.size() == arguments.size(); };
  const auto near = std::ranges::count_if(signatures, same_length, &Overloads::Entry::signature);
  if (near == 0) {
    return report_.error(call.span,
                         fmt::format("\"{}\" does not take {} argument{}", call.name.text, arguments.size(),
                                     arguments.size() == 1 ? "" : "s"),
                         declared);
  }
  if (near > 1) {
    return report_.error(call.span, fmt::format("no \"{}\" takes arguments of these types", call.name.text), declared);
  }
  const auto [parameter, argument] =
      std::ranges::mismatch(overloads.first(same_length)->signature, arguments,
                            [&](const Parameter& p, const Expr& a) { return symbols_.covers(p, a); });
  return report_.error(
      argument->span,
      fmt::format("argument {} of \"{}\" is {}, but must be {}", argument - arguments.begin() + 1, call.name.text,
                  symbols_.describe(*argument),
                  parameter->constant ? "exactly " + parameter->name : symbols_.describe(parameter->type)),
      declared);
}

}  // namespace intrigue::lang
