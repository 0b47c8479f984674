#include "lang/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "intrigue/lang/limits.hpp"
#include "lang/text.hpp"

namespace intrigue::lang {
namespace {

/// The token that each byte is by itself; `name` for those that are no symbol.
constexpr auto symbols = [] {
  using enum TokenKind;
  constexpr std::string_view characters = "(){},;!&|=><:*/+-[]";
  constexpr std::array kinds{open,      close, open_brace, close_brace, comma,  semicolon, bang,
                             ampersand, bar,   assign,     greater,     less,   colon,     star,
                             slash,     plus,  minus,      invalid,     invalid};
  std::array<TokenKind, 256> table{};
  for (std::size_t i = 0; i < kinds.size(); ++i) table[static_cast<unsigned char>(characters[i])] = kinds[i];
  return table;
}();

TokenKind symbol(char byte) { return symbols[static_cast<unsigned char>(byte)]; }
bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// The token that `kind` makes with a following `=`, or `kind` itself.
TokenKind with_equals(TokenKind kind) {
  using enum TokenKind;
  if (kind == assign) return equal;
  if (kind == bang) return not_equal;
  if (kind == greater) return greater_equal;
  return kind == less ? less_equal : kind;
}

class Lexer {
 public:
  Lexer(Report& report, std::vector<Span>& comments)
      : report_(report), text_(report.source().text), comments_(comments) {}

  std::vector<Token> run() {
    if (!is_readable()) return {{TokenKind::invalid, true, {}}, {TokenKind::end, true, {}}};
    tokens_.reserve(text_.size() / 4);
    while (at_ < text_.size()) {
      begin_ = at_;
      step();
    }
    begin_ = at_;
    emit(TokenKind::end);
    return std::move(tokens_);
  }

 private:
  bool is_readable() {
    if (text_.size() > max_source_bytes) {
      report_.error({}, too_large_message());
      return false;
    }
    if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF") || text_.substr(0, 2).find('\0') < 2) {
      report_.error({0, 1}, "this is not UTF-8 text; it looks like UTF-16", "Save the file as UTF-8.");
      return false;
    }
    return true;
  }

  [[nodiscard]] char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : ' '; }
  [[nodiscard]] Span span() const { return {static_cast<std::uint32_t>(begin_), static_cast<std::uint32_t>(at_)}; }
  [[nodiscard]] std::string_view spelling() const { return text_.substr(begin_, at_ - begin_); }

  void emit(TokenKind kind) { tokens_.push_back({kind, std::exchange(starts_line_, false), span()}); }

  void reject(std::string message, std::string suggestion) {
    report_.error(span(), std::move(message), std::move(suggestion));
    emit(TokenKind::invalid);
  }

  void step() {
    const char byte = peek();
    if (byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r') {
      starts_line_ = starts_line_ || byte == '\n' || byte == '\r';
      ++at_;
    } else if (byte == '/' && peek(1) == '/') {
      while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
      comments_.push_back(span());
    } else if (byte == '/' && peek(1) == '*') {
      block_comment();
    } else if (starts_number(byte == '-' ? 1 : 0)) {
      number();
    } else if (byte == '?') {
      ++at_;
      emit(TokenKind::literal);
    } else if (const TokenKind kind = symbol(byte); kind != TokenKind::name && kind != TokenKind::invalid) {
      const TokenKind longest = peek(1) == '=' ? with_equals(kind) : kind;
      at_ += longest == kind ? 1 : 2;
      emit(longest);
    } else {
      word();
    }
  }

  void block_comment() {
    const std::size_t close = text_.find("*/", at_ + 1);
    if (close == std::string_view::npos) {
      at_ = text_.size();
      reject("this comment is never closed", "End it with */.");
    } else if (close == at_ + 1) {
      at_ += 3;
      reject("/*/ could open a comment or be a whole one", "Write /* to open a comment, or /**/ for an empty one.");
    } else {
      at_ = close + 2;
      comments_.push_back(span());
    }
  }

  [[nodiscard]] bool starts_number(std::size_t ahead) const {
    return is_digit(peek(ahead)) || (peek(ahead) == '.' && is_digit(peek(ahead + 1)));
  }

  void number() {
    if (peek() == '-') ++at_;
    while (is_digit(peek())) ++at_;
    if (peek() == '.') ++at_;
    while (is_digit(peek())) ++at_;
    emit(TokenKind::literal);
  }

  void word() {
    const auto [first, size] = first_code_point(text_.substr(at_));
    at_ += size;
    const bool letter = is_letter(first);
    if (!letter && is_space(first)) return;
    skip_rest_of_word();
    if (!letter) return stray(first);
    emit(spelling() == "True" || spelling() == "False" ? TokenKind::literal : TokenKind::name);
  }

  void skip_rest_of_word() {
    while (symbol(peek()) == TokenKind::name && peek() != ' ') {
      if (peek() > ' ' && peek() <= '~') {
        ++at_;
        continue;
      }
      const auto [value, size] = first_code_point(text_.substr(at_));
      if (is_space(value) || !is_printable(value)) return;
      at_ += size;
    }
  }

  /// Rejects a word that starts with something other than a letter.
  void stray(std::int32_t first) {
    const auto among = [&](std::u32string_view set) { return set.find(static_cast<char32_t>(first)) < set.size(); };
    if (first < 0) {
      reject(fmt::format("byte 0x{:02X} is not UTF-8 text", static_cast<unsigned char>(text_[begin_])),
             "Save the file as UTF-8.");
    } else if (among(U"“”‘’„«»\"'`")) {
      reject(first < 0x80 ? "quotes are not part of the language" : "curly quotes are not part of the language",
             "Write the name without quotes.");
    } else if (among(U"–—−")) {
      reject("this dash is not a minus sign", "Write a plain -.");
    } else if (among(U"[]")) {
      reject("square brackets are not part of the language", "Use ( and ).");
    } else {
      reject(fmt::format("\"{}\" (U+{:04X}) cannot start a name", printable(slice_characters(spelling(), 0, 1)), first),
             first == '#' ? "Comments start with //." : "Names start with a letter.");
    }
  }

  Report& report_;
  std::string_view text_;
  std::vector<Span>& comments_;
  std::vector<Token> tokens_;
  std::size_t begin_ = 0;
  std::size_t at_ = 0;
  bool starts_line_ = true;
};

}  // namespace

std::vector<Token> tokenize(Report& report, std::vector<Span>& comments) { return Lexer(report, comments).run(); }

bool is_name(const std::string& text) {
  const Source source{"", text};
  Report report(source, true);
  std::vector<Span> comments;
  const Token first = tokenize(report, comments).front();
  return first.kind == TokenKind::name && first.span.end - first.span.begin == text.size();
}

}  // namespace intrigue::lang
