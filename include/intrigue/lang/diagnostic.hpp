// lang/diagnostic.hpp: errors and warnings as values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace intrigue {

/// A range of bytes in a `Source`. Empty for things built without text.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// A text, with the name that messages call it by.
struct Source {
  std::string name;
  std::string text;
};

enum class Severity : std::uint8_t { warning, error };

/// Where, what, and what to try. It owns its text, so it outlives its source.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string message{};
  std::string suggestion{};
  std::string file{};
  int line = 0;    ///< From 1; 0 when it has no place.
  int column = 0;  ///< In characters, from 1.
  int length = 0;  ///< Characters to underline.
  std::string source_line{};
};

[[nodiscard]] Diagnostic diagnose(Severity severity, const Source& source, Span span, std::string message,
                                  std::string suggestion = {});

/// `file:line:column: error: message`, the source line, an underline and the suggestion; ends in a newline.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// A value with any warnings, or no value and at least one error.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value, std::vector<Diagnostic> warnings = {})  // NOLINT(google-explicit-constructor)
      : value_(std::move(value)), diagnostics_(std::move(warnings)) {}
  Result(std::vector<Diagnostic> errors) : diagnostics_(std::move(errors)) {}  // NOLINT(google-explicit-constructor)
  Result(Diagnostic error) : diagnostics_{std::move(error)} {}                 // NOLINT(google-explicit-constructor)

  explicit operator bool() const { return value_.has_value(); }
  // NOLINTBEGIN(bugprone-unchecked-optional-access): the caller checks, as with std::optional.
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  // NOLINTEND(bugprone-unchecked-optional-access)
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::optional<T> value_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace intrigue
