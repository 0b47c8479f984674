// console.hpp: the program's dealings with its streams and signals.
#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

#include "intrigue/lang/diagnostic.hpp"

namespace intrigue::cli {

/// Thrown to end the program with status 2.
struct BadInput {
  std::vector<Diagnostic> diagnostics;
};

/// An error that has no place in a file.
[[nodiscard]] BadInput bad_usage(std::string message, std::string suggestion = {});

/// Writes a result to standard output. Throws `BadInput` if that fails, unless the reader has just stopped listening.
void print(std::string_view text);

/// Writes to standard error.
void tell(std::string_view text);
void tell(const std::vector<Diagnostic>& diagnostics);

/// Whether someone is there to watch progress.
[[nodiscard]] bool errors_go_to_terminal();

/// From now on Ctrl-C sets `interrupted()`, and ends the program with status 3 if it is still running soon after.
void catch_signals();
[[nodiscard]] const std::atomic<bool>& interrupted();

}  // namespace intrigue::cli
