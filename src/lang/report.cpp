#include "lang/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "intrigue/lang/limits.hpp"

namespace intrigue::lang {

std::nullopt_t Report::error(Span span, std::string message, std::string suggestion) {
  add(Severity::error, span, std::move(message), std::move(suggestion));
  return std::nullopt;
}

std::nullopt_t Report::too_deep(Span span) {
  return error(span, fmt::format("this expression is nested deeper than the limit of {} levels", max_nesting),
               "Remove spare brackets, or split a long chain of operators into bracketed groups.");
}

void Report::warn(Span span, std::string message, std::string suggestion) {
  add(strict_ ? Severity::error : Severity::warning, span, std::move(message), std::move(suggestion));
}

bool Report::full() const { return errors_ >= max_diagnostics; }

void Report::add(Severity severity, Span span, std::string message, std::string suggestion) {
  if (++(severity == Severity::error ? errors_ : warnings_) > max_diagnostics) return;
  if (span.end == 0 && !subject_.empty()) message = fmt::format("in {}: {}", subject_, message);
  diagnostics_.push_back(diagnose(severity, *source_, span, std::move(message), std::move(suggestion)));
}

std::vector<Diagnostic> Report::take() {
  std::ranges::stable_sort(diagnostics_, {}, [](const Diagnostic& d) { return std::pair(d.line, d.column); });
  if (const std::size_t hidden = errors_ + warnings_ - diagnostics_.size(); hidden > 0) {
    diagnostics_.push_back({errors_ > max_diagnostics ? Severity::error : Severity::warning,
                            fmt::format("{} more not shown", hidden), "", diagnostics_.front().file});
  }
  return std::move(diagnostics_);
}

std::string too_large_message() {
  return fmt::format("the text is larger than the limit of {} MB", max_source_bytes >> 20U);
}

}  // namespace intrigue::lang
