#include "console.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "command.hpp"

namespace intrigue::cli {
namespace {

/// Time for a search to notice Ctrl-C and report in the format asked for.
constexpr unsigned grace_seconds = 2;

std::atomic<bool> interrupt_seen = false;

void on_interrupt(int /*signal*/) {
  if (!interrupt_seen.exchange(true)) alarm(grace_seconds);
}

void on_grace_over(int /*signal*/) {
  constexpr std::string_view message = "Gave up: interrupted.\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(static_cast<int>(Exit::gave_up));
}

/// Without `SA_RESTART`, so that a wait for input ends too.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

}  // namespace

BadInput bad_usage(std::string message, std::string suggestion) {
  return {{{.message = std::move(message), .suggestion = std::move(suggestion)}}};
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  if (errno == EPIPE) return;
  if (errno == EINTR) on_grace_over(SIGINT);
  throw bad_usage(std::string("cannot write the output: ") + std::strerror(errno) + '.');
}

void tell(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void tell(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) tell(to_string(diagnostic));
}

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void catch_signals() {
  handle(SIGINT, on_interrupt);
  handle(SIGALRM, on_grace_over);
  handle(SIGPIPE, SIG_IGN);
}

const std::atomic<bool>& interrupted() { return interrupt_seen; }

}  // namespace intrigue::cli
