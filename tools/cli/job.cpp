#include "job.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "intrigue/lang/limits.hpp"
#include "intrigue/lang/parse.hpp"

namespace intrigue::cli {
namespace {

using std::chrono::milliseconds;

/// Asking the system is too slow to do on every poll.
constexpr milliseconds memory_check_interval{5};

/// The process's peak so far, in bytes.
long peak_resident() {
#ifdef __APPLE__
  constexpr long unit = 1;
#else
  constexpr long unit = 1024;
#endif
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * unit;
}

}  // namespace

Job::Job(const SearchOptions& options) : options_(options), resident_at_start_(peak_resident()) {}

GroundProblemPtr Job::load_problem(const std::string& path) {
  Problem problem = take(parse_problem(read(path)));
  if (!problem.author_utility) {
    warn({.severity = Severity::warning,
          .message = "there is no author utility, so no story can raise it",
          .suggestion = "Say how the story should end with a line such as: utility(): CONDITION;",
          .file = problem.source.name});
  }
  auto grounded = ground(std::move(problem), {.should_stop = [this] { return out_of_budget(); }});
  if (shortfall_ != Shortfall::none) throw GaveUp{shortfall_};
  return take(std::move(grounded));
}

StoryFile Job::load_story(const Problem& problem, const std::string& path) {
  Source source = read(path);
  auto calls = take(parse_story(problem, source));
  return {std::move(source), std::move(calls)};
}

void Job::play(const StoryFile& story, const Act& act) {
  std::size_t number = 0;
  for (const ActionCall& call : story.calls) {
    check_budget();
    ++number;
    const auto error = act(call);
    if (!error) continue;
    const auto here = [&](const std::string& message, const std::string& suggestion) {
      return diagnose(Severity::error, story.source, call.span, fmt::format("step {}{}", number, message), suggestion);
    };
    if (error->line == 0) throw BadInput{{here(": " + error->message, error->suggestion)}};
    throw BadInput{{here(" cannot be taken", {}), *error}};
  }
}

void Job::warn(const Diagnostic& warning) {
  tell(to_string(warning));
  warnings_.push_back(warning);
}

void Job::check_budget() {
  if (out_of_budget()) throw GaveUp{shortfall_};
}

SearchOptions Job::begin_search() {
  check_budget();
  loaded_ = Clock::now();
  SearchOptions options = options_;
  options.budget.cancel = &interrupted();
  if (milliseconds& time = options.budget.time; time.count() != 0) {
    time = std::max(milliseconds(1), time - std::chrono::floor<milliseconds>(*loaded_ - start_));
  }
  return options;
}

Timings Job::timings() const {
  const auto now = Clock::now();
  const auto loaded = loaded_.value_or(now);
  return {.load = loaded - start_, .search = now - loaded};
}

Source Job::read(const std::string& path) {
  if (path == "-") return read_standard_input();
  auto source = read_source(path);
  check_budget();
  return take(std::move(source));
}

Source Job::read_standard_input() {
  if (std::exchange(input_taken_, true)) {
    throw bad_usage("standard input can be read only once.", "Give the problem or the story as a file.");
  }
  Source source{.name = "<stdin>", .text = {}};
  std::array<char, 1U << 16U> buffer{};
  // The parser refuses a text past the limit, so there is no need to read the rest.
  while (std::feof(stdin) == 0 && source.text.size() <= max_source_bytes) {
    source.text.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), stdin));
    const int error = errno;
    check_budget();
    if (std::ferror(stdin) != 0) throw bad_usage(fmt::format("cannot read standard input: {}.", std::strerror(error)));
  }
  return source;
}

bool Job::out_of_budget() {
  const Budget& budget = options_.budget;
  const auto now = Clock::now();
  if (interrupted()) {
    shortfall_ = Shortfall::cancelled;
  } else if (budget.time.count() != 0 && now - start_ >= budget.time) {
    shortfall_ = Shortfall::time;
  } else if (budget.memory_bytes != 0 && now - memory_checked_ >= memory_check_interval) {
    memory_checked_ = now;
    if (std::cmp_greater(peak_resident() - resident_at_start_, budget.memory_bytes)) shortfall_ = Shortfall::memory;
  }
  return shortfall_ != Shortfall::none;
}

std::string gave_up_message(Shortfall shortfall, const Budget& budget) {
  switch (shortfall) {
    case Shortfall::time:
      return fmt::format("Gave up: the time limit of {} ms was reached.", budget.time.count());
    case Shortfall::memory:
      return fmt::format("Gave up: the memory limit of {} MB was reached.", budget.memory_bytes >> 20U);
    case Shortfall::nodes_visited:
      return fmt::format("Gave up: the limit of {} visited was reached.", counted(budget.nodes_visited, "node"));
    case Shortfall::nodes_generated:
      return fmt::format("Gave up: the limit of {} generated was reached.", counted(budget.nodes_generated, "node"));
    case Shortfall::limits:
      return fmt::format("Gave up: the limits that were left out cannot rise past {}.", largest_limit);
    case Shortfall::story_length:
      return fmt::format("Gave up: stories of more than {} steps are not searched.", most_story_steps);
    case Shortfall::cancelled:
    case Shortfall::none:
      break;
  }
  return "Gave up: interrupted.";
}

std::string counted(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace intrigue::cli
