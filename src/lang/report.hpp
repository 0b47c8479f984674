// lang/report.hpp: collects the diagnostics of one reading.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "intrigue/lang/diagnostic.hpp"

namespace intrigue::lang {

class Report {
 public:
  /// When `strict`, warnings are errors. `source` must outlive the last call of `error` or `warn`.
  Report(const Source& source, bool strict) : source_(&source), strict_(strict) {}

  /// Returns `std::nullopt`, so that a caller can report and fail in one statement.
  std::nullopt_t error(Span span, std::string message, std::string suggestion = {});
  std::nullopt_t too_deep(Span span);
  void warn(Span span, std::string message, std::string suggestion);

  /// Names what is being checked, for messages about things that were built without text.
  void set_subject(std::string subject) { subject_ = std::move(subject); }

  [[nodiscard]] const Source& source() const { return *source_; }
  [[nodiscard]] bool strict() const { return strict_; }
  [[nodiscard]] bool failed() const { return errors_ > 0; }
  /// Whether further errors are only counted, so that a suggestion is not worth working out.
  [[nodiscard]] bool full() const;

  /// In the order of the text.
  [[nodiscard]] std::vector<Diagnostic> take();

  template <class T>
  Result<T> finish(std::optional<T> value) {
    if (failed() || !value) return take();
    return {std::move(*value), take()};
  }

 private:
  void add(Severity severity, Span span, std::string message, std::string suggestion);

  const Source* source_;
  bool strict_;
  std::string subject_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  std::vector<Diagnostic> diagnostics_;
};

[[nodiscard]] std::string too_large_message();

}  // namespace intrigue::lang
