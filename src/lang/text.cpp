#include "lang/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

namespace intrigue::lang {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());  // NOLINT(*-reinterpret-cast)
}

std::string mapped(std::string_view text, unsigned options) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &bytes, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
  return size < 0 ? printable(text) : std::string(bytes, bytes + size);
}

/// Without case or accents, and with plain apostrophes.
std::string folded(std::string_view name) {
  constexpr std::string_view curly = "’";
  std::string text = mapped(name, UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
  for (auto at = text.find(curly); at != std::string::npos; at = text.find(curly, at)) {
    text.replace(at, curly.size(), "'");
  }
  return text;
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t value = -1;
  const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &value);
  return size > 0 ? CodePoint{value, static_cast<std::uint32_t>(size)} : CodePoint{-1, 1};
}

bool is_space(std::int32_t code_point) {
  constexpr std::int32_t zero_width_space = 0x200B;
  constexpr std::int32_t byte_order_mark = 0xFEFF;
  if (code_point <= ' ') return code_point == ' ' || (code_point >= '\t' && code_point <= '\r');
  const auto category = utf8proc_category(code_point);
  return (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP) || code_point == zero_width_space ||
         code_point == byte_order_mark;
}

bool is_letter(std::int32_t code_point) {
  if (code_point < 0) return false;
  const auto category = utf8proc_category(code_point);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool is_printable(std::int32_t code_point) {
  // XML has no way to write these two.
  if (code_point == 0xFFFE || code_point == 0xFFFF) return false;
  return code_point >= 0 && utf8proc_category(code_point) != UTF8PROC_CATEGORY_CC;
}

std::string normalized(std::string_view name) {
  const bool ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
  return ascii ? std::string(name) : mapped(name, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [value, size] = first_code_point(text);
    if (is_space(value)) {
      result += ' ';
    } else {
      result += is_printable(value) ? text.substr(0, size) : "\uFFFD";
    }
    text.remove_prefix(size);
  }
  return result;
}

int count_characters(std::string_view text) {
  int count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_code_point(text).size);
  return count;
}

std::string_view slice_characters(std::string_view text, int first, int count) {
  for (; first > 0 && !text.empty(); --first) text.remove_prefix(first_code_point(text).size);
  std::size_t end = 0;
  for (; count > 0 && end < text.size(); --count) end += first_code_point(text.substr(end)).size;
  return text.substr(0, end);
}

Speller::Speller(std::string_view name)
    : folded_(folded(name)), distance_(std::min<std::size_t>(folded_.size() / 3, 3) + 1) {}

void Speller::consider(std::string_view candidate) {
  constexpr std::size_t longest_word = 100;
  const std::string other = folded(candidate);
  const auto [shorter, longer] = std::minmax({other.size(), folded_.size()});
  // A word that stops short, as "consent" does, counts as one slip.
  const bool is_stem = shorter >= 4 && other.size() > folded_.size() && other.starts_with(folded_);
  if (longer > longest_word || (!is_stem && longer - shorter >= distance_)) return;
  if (const std::size_t distance = is_stem ? 1 : edit_distance(folded_, other); distance < distance_) {
    distance_ = distance;
    best_ = candidate;
  }
}

std::string Speller::suggestion(std::string otherwise) const {
  return best_.empty() ? std::move(otherwise) : "Did you mean \"" + best_ + "\"?";
}

}  // namespace intrigue::lang
