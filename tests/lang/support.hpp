// lang/support.hpp: what the language tests share.
#pragma once

#include <string>
#include <string_view>

#include "intrigue/lang/parse.hpp"

namespace intrigue::lang_test {

/// One line that declares Ann, Bob, Hall, Yard, booleans `a()` to `e()`, numbers `n()`, `m()` and `f(character)`, and
/// `at(character)`.
extern const std::string cast;

/// `cast`, then `text` from line 2.
Result<Problem> with_cast(const std::string& text, const std::string& name = "test.txt");

/// With every operation in brackets and variables as `$slot`.
std::string show(const Problem& problem, const Expr& expr);
/// Everything but places in the text.
std::string show(const Problem& problem);

template <class T>
std::string messages(const Result<T>& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics()) text += to_string(diagnostic);
  return text;
}

/// How an expression or an effect about `cast` is read, or the messages if it is not.
std::string read_value(const std::string& text);
std::string read_effect(const std::string& text);
/// The messages for a problem that must be refused, and for one that must be accepted.
std::string errors(const std::string& text);
std::string warnings(const std::string& text);

std::string repeat(std::string_view text, std::size_t count);

/// Matches a text that contains `part`.
struct Has {
  std::string part;
  friend bool operator==(const std::string& text, const Has& has) { return text.find(has.part) != std::string::npos; }
};

}  // namespace intrigue::lang_test
