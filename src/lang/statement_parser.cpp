#include "lang/statement_parser.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "lang/desire_checker.hpp"
#include "lang/expression_parser.hpp"
#include "lang/temperament_checker.hpp"
#include "lang/text.hpp"

namespace intrigue::lang {
namespace {

// In the order of `StatementKind` and of `SectionKind`.
constexpr std::array<std::string_view, 7> statement_words{"type",    "entity",  "property", "action",
                                                          "trigger", "utility", "desire"};
constexpr std::array<std::string_view, 4> section_words{"precondition", "effect", "consenting", "observing"};

template <class Kind>
std::optional<Kind> kind_of(std::span<const std::string_view> words, std::string_view word) {
  const auto found = std::ranges::find(words, word);
  return found == words.end() ? std::nullopt : std::optional(static_cast<Kind>(found - words.begin()));
}

Speller spell(std::span<const std::string_view> words, std::string_view word) {
  Speller speller(word);
  for (const std::string_view candidate : words) speller.consider(candidate);
  return speller;
}

/// Whether it is written `word(characters): value;`.
bool is_valuation(StatementKind kind) { return kind == StatementKind::utility || kind == StatementKind::temperament; }

class StatementParser {
 public:
  StatementParser(Report& report, Syntax& syntax) : cursor_(report, syntax) {}

  /// Whether every declaration was read.
  bool run() {
    if (cursor_.at(end)) {
      cursor_.report().error({0, 1}, "the problem is empty", "Start with a character: entity Ann : character;");
    }
    bool complete = true;
    while (!cursor_.at(end)) {
      Statement statement{.kind = next_kind(), .span = cursor_.peek().span};
      if (read(statement) && finish(statement)) {
        cursor_.syntax().statements.push_back(std::move(statement));
      } else {
        complete = complete && statement.kind >= StatementKind::action && statement.kind != StatementKind::initial;
        skip_statement(statement.span);
      }
    }
    return complete;
  }

 private:
  using enum TokenKind;

  /// No keyword is reserved, so what follows it decides.
  [[nodiscard]] StatementKind next_kind() const {
    const auto other = is_temperament_word(cursor_.text()) ? StatementKind::temperament : StatementKind::initial;
    const auto kind = kind_of<StatementKind>(statement_words, cursor_.text()).value_or(other);
    const bool declares = is_valuation(kind) ? cursor_.at(colon, cursor_.call_length()) : !cursor_.at(open, 1);
    return declares ? kind : StatementKind::initial;
  }

  [[nodiscard]] bool at_declaration() const {
    const StatementKind kind = next_kind();
    return is_valuation(kind) || (kind != StatementKind::initial && cursor_.at(name, 1));
  }

  [[nodiscard]] bool at_section() const {
    return cursor_.peek().starts_line && kind_of<SectionKind>(section_words, cursor_.text()) &&
           (cursor_.at(colon, 1) || cursor_.at(colon, 4));
  }

  void missing_semicolon() {
    cursor_.report().error(cursor_.previous().span, "a \";\" is missing after this",
                           cursor_.previous().kind == close_brace ? "Write };" : "Add it.");
  }

  /// Reads the `;`. When it has only been forgotten, reports that and carries on.
  bool finish(Statement& statement) {
    statement.span = cursor_.since(statement.span);
    if (cursor_.accept(semicolon) || cursor_.at(end)) return true;
    if (at_declaration() || (cursor_.peek().starts_line && cursor_.call_length() > 0)) {
      missing_semicolon();
      return true;
    }
    cursor_.unexpected(statement.kind >= StatementKind::utility ? "an operator or \";\"" : "\";\"");
    return false;
  }

  void skip_statement(Span start) {
    for (bool in_braces = false; !cursor_.at(end); cursor_.advance()) {
      if (cursor_.peek().span.begin > start.begin && cursor_.peek().starts_line && at_declaration()) return;
      if (!in_braces && cursor_.accept(semicolon)) return;
      in_braces = cursor_.at(open_brace) || (in_braces && !cursor_.at(close_brace));
    }
  }

  bool read(Statement& statement) {
    if (statement.kind == StatementKind::initial) return initial(statement);
    if (statement.kind == StatementKind::temperament) return temperament(statement);
    cursor_.advance();
    if (statement.kind == StatementKind::utility) return utility(statement);
    if (!read_into(statement.name, cursor_.name("a name"))) return false;
    if (statement.kind == StatementKind::desire) return desire(statement);
    if (statement.kind == StatementKind::type) return !cursor_.accept(colon) || types(statement);
    if (statement.kind == StatementKind::entity) {
      return cursor_.expect(colon, "\":\" and the entity's type") && types(statement);
    }
    if (!cursor_.bracketed_list([&] { return parameter(statement.parameters.emplace_back()); })) return false;
    if (statement.kind != StatementKind::property) return sections(statement);
    return cursor_.expect(colon, "\":\" and the property's type") &&
           read_into(statement.types.emplace_back(), cursor_.name("a type"));
  }

  template <class Target, class T>
  static bool read_into(Target& target, std::optional<T> value) {
    if (value) target = std::move(*value);
    return value.has_value();
  }

  bool initial(Statement& statement) {
    if (cursor_.at(semicolon)) {
      cursor_.unexpected("a statement", "Remove the extra \";\".");
      return false;
    }
    const bool like_declaration = cursor_.at(name) && (cursor_.at(name, 1) || cursor_.at(colon, cursor_.call_length()));
    if (like_declaration) {
      Speller speller = spell(statement_words, cursor_.text());
      for (const std::string_view word : temperament_words) {
        if (cursor_.at(open, 1)) speller.consider(word);
      }
      if (cursor_.text() == "desire") {
        cursor_.unexpected("a statement", desire_example);
        return false;
      }
      cursor_.unexpected(
          "a statement",
          is_temperament_word(cursor_.text())
              ? temperament_example(cursor_.text())
              : speller.suggestion("Declarations start with type, entity, property, action, trigger, "
                                   "utility, desire, a trait such as openness, likes, tolerance or span."));
      return false;
    }
    return read_into(statement.body, read_expression(cursor_));
  }

  bool utility(Statement& statement) {
    cursor_.advance();
    return (cursor_.at(close) || read_into(statement.owner, cursor_.term("a character"))) &&
           cursor_.expect(close, "\")\"") && cursor_.expect(colon, "\":\"") &&
           read_into(statement.body, read_expression(cursor_));
  }

  bool desire(Statement& statement) {
    if (!cursor_.expect(open, "\"(\" and the character whose desire it is") ||
        !read_into(statement.owner, cursor_.term("a character")) || !cursor_.expect(close, "\")\"")) {
      return false;
    }
    if (cursor_.text() == "rank") {
      cursor_.advance();
      if (!read_into(statement.rank, cursor_.term("a whole number"))) return false;
    }
    return cursor_.expect(colon, statement.rank ? "\":\"" : "rank or \":\"") &&
           read_into(statement.body, read_expression(cursor_));
  }

  bool temperament(Statement& statement) {
    const auto character = [&] {
      return read_into(statement.parameters.emplace_back().term, cursor_.term("a character"));
    };
    return read_into(statement.name, cursor_.name("a name")) && cursor_.bracketed_list(character) &&
           cursor_.expect(colon, "\":\"") && read_into(statement.body, read_expression(cursor_));
  }

  bool types(Statement& statement) {
    do {
      if (!read_into(statement.types.emplace_back(), cursor_.name("a type"))) return false;
    } while (cursor_.accept(comma) && cursor_.at(name));
    return true;
  }

  bool parameter(ParameterSyntax& parameter) {
    const bool named = cursor_.at(name);
    return read_into(parameter.term, cursor_.term("a parameter")) &&
           (!named || !cursor_.accept(colon) || read_into(parameter.type, cursor_.name("a type")));
  }

  bool sections(Statement& statement) {
    if (!cursor_.expect(open_brace, "\"{\"")) return false;
    while (!cursor_.accept(close_brace)) {
      if (cursor_.at(end) || at_declaration()) {
        cursor_.report().error(statement.name.span, "the \"{\" after this name is never closed", "End it with };");
        return false;
      }
      const Span start = cursor_.peek().span;
      if (Section section; read(section) && finish_section()) {
        statement.sections.push_back(std::move(section));
      } else {
        skip_section(start);
      }
    }
    return true;
  }

  bool finish_section() {
    if (cursor_.accept(semicolon) || cursor_.at(close_brace)) return true;
    if (!at_section()) return cursor_.expect(semicolon, "an operator or \";\"");
    missing_semicolon();
    return true;
  }

  void skip_section(Span start) {
    while (!cursor_.at(end) && !cursor_.at(close_brace) && !cursor_.accept(semicolon)) {
      if (cursor_.peek().span.begin > start.begin && at_section()) return;
      cursor_.advance();
    }
  }

  bool read(Section& section) {
    if (!read_into(section.kind, kind_of<SectionKind>(section_words, cursor_.text()))) {
      cursor_.unexpected("precondition, effect, consenting or observing",
                         spell(section_words, cursor_.text()).suggestion());
      return false;
    }
    read_into(section.keyword, cursor_.name("a section"));
    if (section.kind == SectionKind::observing && !cursor_.binder(section.variable, section.type)) return false;
    if (!cursor_.expect(colon, "\":\"")) return false;
    if (section.kind == SectionKind::consenting) return consenting(section);
    return read_into(section.body.emplace_back(), read_expression(cursor_));
  }

  bool consenting(Section& section) {
    const auto read_one = [&] {
      if (cursor_.call_length() > 0) {
        cursor_.report().error(cursor_.peek().span, "a fluent cannot consent",
                               "Add a character parameter, and compare it with the fluent in the precondition.");
        return false;
      }
      return read_into(section.body.emplace_back(), cursor_.term("a character"));
    };
    if (cursor_.at(open)) return cursor_.bracketed_list(read_one);
    while (cursor_.at(name)) {
      if (!read_one()) return false;
      if (!cursor_.accept(comma)) break;
    }
    return true;
  }

  Cursor cursor_;
};

}  // namespace

std::optional<Syntax> read_statements(Report& report) {
  Syntax syntax;
  if (!StatementParser(report, syntax).run()) return std::nullopt;
  return syntax;
}

}  // namespace intrigue::lang
