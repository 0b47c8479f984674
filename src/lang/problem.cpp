#include "intrigue/lang/problem.hpp"

#include <array>
#include <charconv>

namespace intrigue {

std::string to_string(const Problem& problem, Value value) {
  if (value.is_boolean()) return value.is_true() ? "True" : "False";
  if (value.is_entity()) return problem.entities[value.as_entity()].name;
  if (value.is_unknown()) return "?";
  // The language has no exponents, and the longest double without one has 327 characters.
  std::array<char, 330> digits{};
  char* const first = digits.data();
  return {first, std::to_chars(first, first + digits.size(), value.as_number(), std::chars_format::fixed).ptr};
}

std::string call_to_string(const Problem& problem, const std::string& name, const std::vector<Value>& arguments) {
  std::string text = name + '(';
  for (const Value& argument : arguments) {
    if (&argument != arguments.data()) text += ", ";
    text += to_string(problem, argument);
  }
  return text + ')';
}

}  // namespace intrigue
