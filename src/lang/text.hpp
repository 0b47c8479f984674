// lang/text.hpp: the characters and names of UTF-8 text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace intrigue::lang {

struct CodePoint {
  /// Negative for a byte that is not UTF-8.
  std::int32_t value;
  std::uint32_t size;
};

/// The first character of a text that is not empty.
[[nodiscard]] CodePoint first_code_point(std::string_view text);
/// Includes no-break spaces, zero-width spaces and the byte-order mark.
[[nodiscard]] bool is_space(std::int32_t code_point);
[[nodiscard]] bool is_letter(std::int32_t code_point);
/// Neither a control character nor a byte that is not UTF-8.
[[nodiscard]] bool is_printable(std::int32_t code_point);

/// In normal form C, so that a name is the same however its accents were typed.
[[nodiscard]] std::string normalized(std::string_view name);
/// Valid UTF-8 with as many characters as `text`: spaces become plain and what is not printable becomes U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);
[[nodiscard]] int count_characters(std::string_view text);
/// Up to `count` characters, starting with character `first`.
[[nodiscard]] std::string_view slice_characters(std::string_view text, int first, int count);

/// Finds, among the names it is shown, the one that a name most likely misspells. The first wins a tie.
class Speller {
 public:
  explicit Speller(std::string_view name);

  void consider(std::string_view candidate);
  /// Empty when nothing is close.
  [[nodiscard]] const std::string& best() const { return best_; }
  /// `Did you mean "Ann"?`, or `otherwise` when nothing is close.
  [[nodiscard]] std::string suggestion(std::string otherwise = {}) const;

 private:
  std::string folded_;
  std::string best_;
  /// Edits to beat.
  std::size_t distance_;
};

}  // namespace intrigue::lang
