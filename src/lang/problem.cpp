#include "intrigue/lang/problem.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "lang/text.hpp"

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

Result<CharacterId> find_character(const Problem& problem, std::string_view name) {
  lang::Speller speller(name);
  const std::string wanted = lang::normalized(name);
  for (std::uint32_t number = 0; number < problem.character_count; ++number) {
    const std::string& candidate = problem.entities[id_at<EntityId>(number)].name;
    if (candidate == wanted) return id_at<CharacterId>(number);
    speller.consider(candidate);
  }
  return Diagnostic{.message = fmt::format("no character is called \"{}\"", name), .suggestion = speller.suggestion()};
}

}  // namespace intrigue
