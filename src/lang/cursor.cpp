#include "lang/cursor.hpp"

#include <fmt/core.h>

#include <charconv>

#include "lang/text.hpp"

namespace intrigue::lang {
namespace {

std::optional<Value> literal_value(std::string_view text) {
  if (text == "?") return Value::unknown();
  if (text == "True" || text == "False") return Value::boolean(text == "True");
  double number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) return std::nullopt;
  return Value::number(number);
}

}  // namespace

std::size_t Cursor::call_length() const {
  if (!at(TokenKind::name) || !at(TokenKind::open, 1)) return 0;
  std::size_t ahead = 2;
  while (at_term(ahead) || at(TokenKind::comma, ahead)) ++ahead;
  return at(TokenKind::close, ahead) ? ahead + 1 : 0;
}

std::string Cursor::likely_cause() const {
  using enum TokenKind;
  const bool touching = at_ > 0 && previous().span.end == peek().span.begin;
  if (at(literal) && text().starts_with('-')) {
    return fmt::format("A - that touches a digit starts a number. To subtract, write \"- {}\".", text().substr(1));
  }
  if (touching && previous().kind == literal && at_term()) {
    return "Names start with a letter, and numbers have one point at most and no exponent.";
  }
  if (touching && previous().kind == peek().kind && (at(ampersand) || at(bar))) {
    return fmt::format("Write a single {}.", text());
  }
  if (text() == "and") return "Write & for \"and\".";
  if (text() == "or") return "Write | for \"or\".";
  return {};
}

std::nullopt_t Cursor::unexpected(std::string_view wanted, std::string suggestion) {
  if (at(TokenKind::invalid) || (at(TokenKind::invalid, 1) && peek(1).span.begin == peek().span.end)) {
    return std::nullopt;
  }
  if (std::string cause = likely_cause(); !cause.empty()) suggestion = std::move(cause);
  if (at(TokenKind::end)) {
    return report_.error(previous().span, fmt::format("expected {}, but the text ends", wanted), std::move(suggestion));
  }
  return report_.error(peek().span, fmt::format("expected {}, but found \"{}\"", wanted, text()),
                       std::move(suggestion));
}

std::optional<Name> Cursor::name(std::string_view wanted) {
  if (!at(TokenKind::name)) return unexpected(wanted);
  Name result{normalized(text()), peek().span};
  advance();
  return result;
}

std::optional<NodeId> Cursor::term(std::string_view wanted) {
  Node node{.span = peek().span};
  if (at(TokenKind::literal)) {
    const std::optional<Value> value = literal_value(text());
    if (!value) return report_.error(node.span, "this number does not fit in 64 bits", "Use fewer digits.");
    node.value = *value;
    advance();
  } else if (std::optional<Name> word = name(wanted)) {
    node.op = Op::variable;
    node.name = std::move(*word);
  } else {
    return std::nullopt;
  }
  return add_node(syntax_.nodes, std::move(node));
}

std::optional<NodeId> Cursor::call(std::string_view wanted) {
  std::optional<Name> word = name(wanted);
  if (!word) return std::nullopt;
  Node node{.op = Op::fluent, .name = std::move(*word)};
  const bool read = bracketed_list([&] {
    if (at(TokenKind::name) && at(TokenKind::open, 1)) {
      report_.error(peek().span, "an argument must be a name or a constant: fluents do not nest",
                    fmt::format("Name the inner value: exists(y : type) ({}(...) == y & ...).", text()));
      return false;
    }
    const std::optional<NodeId> argument = term("an argument");
    if (argument) node.operands.push_back(*argument);
    return argument.has_value();
  });
  if (!read) return std::nullopt;
  node.span = since(node.name.span);
  return add_node(syntax_.nodes, std::move(node));
}

bool Cursor::binder(Name& variable, Name& type) {
  const auto read = [&](Name& target, std::string_view wanted) {
    std::optional<Name> word = name(wanted);
    if (word) target = std::move(*word);
    return word.has_value();
  };
  return expect(TokenKind::open, "\"(\"") && read(variable, "a variable") && expect(TokenKind::colon, "\":\"") &&
         read(type, "a type") && expect(TokenKind::close, "\")\" (each binder takes one variable)");
}

}  // namespace intrigue::lang
