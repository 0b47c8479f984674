#include "intrigue/lang/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "lang/text.hpp"

namespace intrigue {
namespace {

/// The source line and its underline. Of a very long line, only the part around the column.
std::string excerpt(const Diagnostic& diagnostic) {
  constexpr int width = 160;
  const int total = lang::count_characters(diagnostic.source_line);
  const int column = std::max(diagnostic.column - 1, 0);
  const int first = std::clamp(column - width / 2, 0, std::max(total - width, 0));
  const std::string_view lead = first > 0 ? "..." : "";
  const int underline = std::max(std::min(diagnostic.length, first + width - column), 1);
  return fmt::format("  {}{}{}\n  {:{}}{:~<{}}\n", lead, lang::slice_characters(diagnostic.source_line, first, width),
                     first + width < total ? "..." : "", "", column - first + std::ssize(lead), "^", underline);
}

}  // namespace

Diagnostic diagnose(Severity severity, const Source& source, Span span, std::string message, std::string suggestion) {
  Diagnostic result{severity, std::move(message), std::move(suggestion), source.name};
  if (span.end == 0) return result;

  constexpr std::string_view byte_order_mark = "\uFEFF";
  const std::string_view text = source.text;
  std::size_t line_begin = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  const std::size_t begin = std::clamp<std::size_t>(span.begin, line_begin, text.size());
  result.line = 1;
  for (std::size_t at = line_begin; at < begin; ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n")) {
      ++result.line;
      line_begin = at + 1;
    }
  }
  const std::size_t line_end = std::min(text.find_first_of("\r\n", begin), text.size());
  result.column = 1 + lang::count_characters(text.substr(line_begin, begin - line_begin));
  result.length =
      lang::count_characters(text.substr(begin, std::clamp<std::size_t>(span.end, begin, line_end) - begin));
  result.source_line = lang::printable(text.substr(line_begin, line_end - line_begin));
  return result;
}

std::string to_string(const Diagnostic& diagnostic) {
  std::string text = diagnostic.file;
  if (diagnostic.line > 0) text += fmt::format("{}{}:{}", text.empty() ? "" : ":", diagnostic.line, diagnostic.column);
  text += fmt::format("{}{}: {}\n", text.empty() ? "" : ": ",
                      diagnostic.severity == Severity::error ? "error" : "warning", diagnostic.message);
  if (!diagnostic.source_line.empty()) text += excerpt(diagnostic);
  if (!diagnostic.suggestion.empty()) text += fmt::format("  {}\n", diagnostic.suggestion);
  return text;
}

}  // namespace intrigue
