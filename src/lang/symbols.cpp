#include "lang/symbols.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lang/text.hpp"

namespace intrigue::lang {

std::vector<TypeId> ancestors(const Problem& problem, TypeId type) {
  std::vector<TypeId> found{type};
  std::vector<bool> seen(problem.types.size());
  seen[index(type)] = true;
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const TypeId parent : problem.types[found[next]].parents) {
      if (!seen[index(parent)]) found.push_back(parent);
      seen[index(parent)] = true;
    }
  }
  return found;
}

Symbols::Symbols(const Problem& problem) : problem_(problem), ancestry_(problem.types.size() * problem.types.size()) {
  for (std::size_t i = 0; i < problem.types.size(); ++i) {
    const auto id = id_at<TypeId>(i);
    types_.emplace(problem.types[id].name, id);
    for (const TypeId ancestor : ancestors(problem, id)) ancestry_[i * problem.types.size() + index(ancestor)] = true;
  }
  for (const Entity& entity : problem.entities) entities_.emplace(entity.name, id_at<EntityId>(entities_.size()));
  for (std::size_t i = 0; i < problem.properties.size(); ++i) add_property(id_at<PropertyId>(i));
}

std::optional<TypeId> Symbols::type(const Name& name, Report& report) const {
  if (const auto found = types_.find(name.text); found != types_.end()) return found->second;
  Speller speller(name.text);
  if (!report.full()) {
    for (const Type& type : problem_.types) speller.consider(type.name);
  }
  return report.error(name.span, fmt::format("no type is called \"{}\"", name.text),
                      speller.suggestion(fmt::format("Declare it: type {};", name.text)));
}

std::optional<TypeId> Symbols::range(const Name& name, Report& report) const {
  const std::optional<TypeId> found = type(name, report);
  if (found != number_type) return found;
  return report.error(name.span, "a variable cannot range over all numbers",
                      "Use a type of entities, or keep the number in a property.");
}

std::optional<EntityId> Symbols::entity(const std::string& name) const {
  const auto found = entities_.find(name);
  return found == entities_.end() ? std::nullopt : std::optional(found->second);
}

void Symbols::add_property(PropertyId id) {
  const Property& property = problem_.properties[id];
  properties_[property.name].add(property.parameters, index(id));
}

const Overloads* Symbols::properties(const std::string& name) const {
  const auto found = properties_.find(name);
  return found == properties_.end() ? nullptr : &found->second;
}

bool Symbols::has_type(Value value, TypeId type) const {
  if (value.is_unknown()) return type != boolean_type;
  if (!value.is_entity()) return type == (value.is_number() ? number_type : boolean_type);
  return std::ranges::any_of(problem_.entities[value.as_entity()].types,
                             [&](TypeId own) { return is_subtype(own, type); });
}

bool Symbols::fits(const Expr& expr, TypeId type) const {
  if (expr.op == Op::constant) return has_type(expr.value, type);
  if (is_subtype(expr.type, type)) return true;
  if (expr.op == Op::believes) return fits(expr.operands[1], type);
  if (expr.op != Op::choose) return false;
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    if (is_branch(i, expr.operands.size()) && !fits(expr.operands[i], type)) return false;
  }
  return true;
}

bool Symbols::covers(const Parameter& parameter, const Expr& argument) const {
  if (parameter.constant) return argument.op == Op::constant && argument.value == *parameter.constant;
  return fits(argument, parameter.type);
}

const Overloads::Entry* Symbols::pick(const Overloads& overloads, const std::vector<Expr>& arguments) const {
  const Overloads::Entry* general = overloads.first_with_variable([&](const Signature& parameters) {
    return std::ranges::equal(parameters, arguments, [&](const Parameter& p, const Expr& a) { return covers(p, a); });
  });
  // In a sound problem, no call matches both a signature with a variable and one without.
  if (general != nullptr) return general;
  std::vector<Value> constants;
  for (const Expr& argument : arguments) {
    if (argument.op != Op::constant) return nullptr;
    constants.push_back(argument.value);
  }
  return overloads.exactly(constants);
}

std::string Symbols::signature(const std::string& name, const Signature& parameters) const {
  std::string text = name + '(';
  for (const Parameter& parameter : parameters) {
    if (&parameter != parameters.data()) text += ", ";
    text += parameter.name;
    if (!parameter.constant) text += " : " + problem_.types[parameter.type].name;
  }
  return text + ')';
}

std::string Symbols::describe(TypeId type) const {
  if (type == boolean_type) return "a boolean";
  return type == number_type ? "a number" : "of type " + problem_.types[type].name;
}

std::string Symbols::describe(const Expr& expr) const {
  return expr.op == Op::constant && expr.value.is_unknown() ? "the unknown value" : describe(expr.type);
}

}  // namespace intrigue::lang
