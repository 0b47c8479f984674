// lang/cursor.hpp: a place in a list of tokens, with the small phrases that every parser reads.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "lang/lexer.hpp"
#include "lang/syntax.hpp"

namespace intrigue::lang {

/// Whatever fails to read something has reported why, and leaves the cursor at the token to blame.
class Cursor {
 public:
  Cursor(Report& report, Syntax& syntax)
      : report_(report), syntax_(syntax), tokens_(tokenize(report, syntax.comments)) {}

  [[nodiscard]] Report& report() { return report_; }
  [[nodiscard]] Syntax& syntax() { return syntax_; }

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  [[nodiscard]] bool at(TokenKind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
  [[nodiscard]] bool at_term(std::size_t ahead = 0) const {
    return at(TokenKind::name, ahead) || at(TokenKind::literal, ahead);
  }
  [[nodiscard]] std::string_view text(std::size_t ahead = 0) const {
    const Span span = peek(ahead).span;
    return std::string_view(report_.source().text).substr(span.begin, span.end - span.begin);
  }
  /// The last token read.
  [[nodiscard]] const Token& previous() const { return tokens_[at_ > 0 ? at_ - 1 : 0]; }
  /// From the start of `first` to the end of the last token read.
  [[nodiscard]] Span since(Span first) const { return {first.begin, previous().span.end}; }
  /// How many tokens ahead a call such as `f(a, 1)` would end, if one starts here; otherwise 0.
  [[nodiscard]] std::size_t call_length() const;

  void advance(std::size_t count = 1) { at_ = std::min(at_ + count, tokens_.size() - 1); }
  bool accept(TokenKind kind) {
    if (!at(kind)) return false;
    advance();
    return true;
  }
  bool expect(TokenKind kind, std::string_view wanted) {
    if (accept(kind)) return true;
    unexpected(wanted);
    return false;
  }
  /// Reports that `wanted` should be here. A likelier cause, if one is known, replaces `suggestion`.
  std::nullopt_t unexpected(std::string_view wanted, std::string suggestion = {});

  std::optional<Name> name(std::string_view wanted);
  std::optional<NodeId> term(std::string_view wanted);
  /// `name(term, ...)`.
  std::optional<NodeId> call(std::string_view wanted);
  /// `(variable : type)`.
  bool binder(Name& variable, Name& type);
  /// `(item, ...)`, where `read_item()` says whether it succeeded. The last item may have a spare comma.
  template <class ReadItem>
  bool bracketed_list(ReadItem read_item) {
    if (!expect(TokenKind::open, "\"(\"")) return false;
    while (!at(TokenKind::close)) {
      if (!read_item()) return false;
      if (!accept(TokenKind::comma)) break;
    }
    return expect(TokenKind::close, "\",\" or \")\"");
  }

 private:
  [[nodiscard]] std::string likely_cause() const;

  Report& report_;
  Syntax& syntax_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
};

}  // namespace intrigue::lang
