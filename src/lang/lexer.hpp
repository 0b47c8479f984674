// lang/lexer.hpp: cuts text into tokens.
#pragma once

#include <cstdint>
#include <vector>

#include "lang/report.hpp"

namespace intrigue::lang {

enum class TokenKind : std::uint8_t {
  name,
  literal,  ///< A number, `True`, `False` or `?`.
  open,
  close,
  open_brace,
  close_brace,
  comma,
  semicolon,
  bang,
  // The infix operators, loosest first.
  ampersand,
  bar,
  assign,
  equal,
  not_equal,
  greater_equal,
  less_equal,
  greater,
  less,
  colon,
  star,
  slash,
  plus,
  minus,
  invalid,  ///< Already reported.
  end,
};

struct Token {
  TokenKind kind;
  bool starts_line;
  Span span;
};

/// The tokens of the report's source, closed by an `end`. Adds its comments to `comments`.
[[nodiscard]] std::vector<Token> tokenize(Report& report, std::vector<Span>& comments);

/// Whether `text` is one name and nothing else.
[[nodiscard]] bool is_name(const std::string& text);

}  // namespace intrigue::lang
