#include "trial.hpp"

#include <absl/time/time.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/interprocess/anonymous_shared_memory.hpp>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <new>
#include <system_error>

namespace intrigue::bench {
namespace {

using Clock = std::chrono::steady_clock;
constexpr int out_of_memory = 3;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

void time_work(const Work& work, Outcome& outcome) {
  const Clock::time_point start = Clock::now();
  work(outcome);
  outcome.seconds = seconds_since(start);
}

/// The margins let work that watches its own budget stop first, and report what it used.
[[noreturn]] void be_child(const Work& work, const Cap& cap, Outcome& outcome) noexcept {
  const rlim_t address_space = 2 * cap.bytes() + (rlim_t{256} << 20U);
  const rlimit memory{address_space, address_space};
  const itimerval timer{.it_interval = {}, .it_value = absl::ToTimeval(absl::Seconds(1.1 * cap.seconds + 0.02))};
  if (setrlimit(RLIMIT_AS, &memory) != 0 || setitimer(ITIMER_REAL, &timer, nullptr) != 0) _exit(1);
  std::set_new_handler([] { _exit(out_of_memory); });
  time_work(work, outcome);
  _exit(0);
}

}  // namespace

Outcome run_here(const Work& work) {
  Outcome outcome;
  time_work(work, outcome);
  return outcome;
}

Outcome run_guarded(const Work& work, const Cap& cap) {
  const auto shared = boost::interprocess::anonymous_shared_memory(sizeof(Outcome));
  Outcome& outcome = *new (shared.get_address()) Outcome;
  const Clock::time_point start = Clock::now();
  const pid_t child = fork();
  if (child == 0) be_child(work, cap, outcome);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (status == 0) return outcome;

  outcome.seconds = seconds_since(start);
  outcome.status = Status::error;
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) outcome.status = Status::time_cap;
  if (WIFEXITED(status) && WEXITSTATUS(status) == out_of_memory) outcome.status = Status::memory_cap;
  return outcome;
}

}  // namespace intrigue::bench
