#include "lang/support.hpp"

#include <doctest/doctest.h>

#include <array>

namespace intrigue::lang_test {
namespace {

std::string show_all(const Problem& problem, const std::vector<Expr>& parts, const std::string& separator) {
  std::string text;
  for (const Expr& part : parts) text += (text.empty() ? "" : separator) + show(problem, part);
  return text;
}

std::string show_signature(const Problem& problem, const std::string& name, const std::vector<Parameter>& parameters) {
  std::string text = name;
  for (const Parameter& p : parameters) text += ' ' + p.name + (p.constant ? "" : ':' + problem.types[p.type].name);
  return text;
}

}  // namespace

const std::string cast =
    "entity Hall : place; entity Ann : character; entity Bob : character; entity Yard : place; "
    "property a() : boolean; property b() : boolean; property c() : boolean; property d() : boolean; "
    "property e() : boolean; property n() : number; property m() : number; property f(x : character) : number; "
    "property at(x : character) : place;\n";

Result<Problem> with_cast(const std::string& text, const std::string& name) {
  return parse_problem({name, cast + text});
}

std::string show(const Problem& problem, const Expr& expr) {
  static const std::array<std::string, 24> words{"",       "",    "",        "believes", "!", "&",  "|",  "forall",
                                                 "exists", "sum", "product", "if",       ":", "==", "!=", "<",
                                                 "<=",     ">",   ">=",      "+",        "-", "*",  "/",  "="};
  const std::string& word = words.at(static_cast<std::size_t>(expr.op));
  if (expr.op == Op::constant) return to_string(problem, expr.value);
  if (expr.op == Op::variable) return '$' + std::to_string(expr.slot);
  if (expr.op == Op::all || expr.op == Op::any || expr.op >= Op::equal) {
    return '(' + show_all(problem, expr.operands, ' ' + word + ' ') + ')';
  }
  const std::string operands = show_all(problem, expr.operands, ", ");
  if (expr.op == Op::fluent) return problem.properties[expr.property].name + '(' + operands + ')';
  if (expr.op == Op::is_a) return '(' + operands + " : " + problem.types[expr.range].name + ')';
  if (expr.op >= Op::forall && expr.op <= Op::product) {
    return word + "($" + std::to_string(expr.slot) + ' ' + problem.types[expr.range].name + ", " + operands + ')';
  }
  return word + '(' + operands + ')';
}

std::string show(const Problem& problem) {
  std::string text;
  for (const Type& type : problem.types) text += call_to_string(problem, type.name, type.members) + '\n';
  for (const Property& p : problem.properties) {
    text += show_signature(problem, p.name, p.parameters) + " -> " + problem.types[p.type].name + '\n';
  }
  for (const auto* events : {&problem.actions, &problem.triggers}) {
    for (const Event& e : *events) {
      text += show_signature(problem, e.name, e.parameters) + " {" +
              show_all(problem, {e.precondition, e.effect, e.observing}, "; ") + "; " +
              show_all(problem, e.consenting, ", ") + "}\n";
    }
    text += '\n';
  }
  text += show_all(problem, problem.initial, "; ") + '\n';
  if (problem.author_utility) text += show(problem, *problem.author_utility);
  for (const auto& utility : problem.utilities) text += '\n' + (utility ? show(problem, *utility) : "");
  return text;
}

std::string read_value(const std::string& text) {
  const auto problem = with_cast("utility(): " + text + ";");
  return problem ? show(*problem, *problem->author_utility) : messages(problem);
}

std::string read_effect(const std::string& text) {
  const auto problem = with_cast("action go() { effect: " + text + "; };");
  return problem ? show(*problem, problem->actions.front().effect) : messages(problem);
}

std::string errors(const std::string& text) {
  const auto problem = with_cast(text);
  CHECK_FALSE(problem);
  return messages(problem);
}

std::string warnings(const std::string& text) {
  const auto problem = with_cast(text);
  CHECK_MESSAGE(problem, messages(problem));
  return messages(problem);
}

std::string repeat(std::string_view text, std::size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

}  // namespace intrigue::lang_test
