#include "planning.hpp"

#include <fmt/core.h>

namespace intrigue::cli {
namespace {

SearchResult search_showing_progress(const GroundProblemPtr& problem, const SearchOptions& options) {
  StorySearch search(problem, options);
  const auto start = Clock::now();
  bool shown = false;
  while (search.advance({.time = std::chrono::milliseconds(500)}) == Progress::running) {
    tell(fmt::format("\rSearching: {} s, {} nodes visited. Ctrl-C stops.",
                     std::chrono::floor<std::chrono::seconds>(Clock::now() - start).count(),
                     search.result().stats.nodes_visited));
    shown = true;
  }
  if (shown) tell("\r\x1b[K");
  return search.result();
}

bool goal_met_at_start(const SearchResult& result) {
  const bool started = result.status != Progress::gave_up || result.stats.nodes_visited > 0;
  return started && result.starting_utility >= result.goal;
}

}  // namespace

Exit Planned::exit() const {
  if (result.status == Progress::found) return Exit::success;
  return result.status == Progress::none ? Exit::refuted : Exit::gave_up;
}

Planned plan_file(const std::string& path, const SearchOptions& options) {
  const bool watched = errors_go_to_terminal();
  Job job(options);
  Planned planned;
  SearchResult& result = planned.result;
  try {
    planned.problem = job.load_problem(path);
    const SearchOptions left = job.begin_search();
    result = watched ? search_showing_progress(planned.problem, left) : plan(planned.problem, left);
  } catch (const GaveUp& stop) {
    result = {.status = Progress::gave_up, .shortfall = stop.shortfall, .limits = options.limits};
    planned.problem = nullptr;
  }
  planned.timings = job.timings();

  if (result.error) throw BadInput{{*result.error}};
  if (goal_met_at_start(result)) {
    job.warn({.severity = Severity::warning,
              .message = fmt::format("the goal of {} is met at the start, where the author's utility is {}",
                                     result.goal, result.starting_utility),
              .suggestion = "A story must still raise that utility.",
              .file = declared(*planned.problem).source.name});
  }
  planned.warnings = job.warnings();
  return planned;
}

std::string sabre_message(const SearchResult& result) {
  if (result.status == Progress::found) return "Success!";
  if (result.status == Progress::none) return "No solution exists.";
  switch (result.shortfall) {
    case Shortfall::time:
      return "Time limit reached.";
    case Shortfall::memory:
      return "Out of memory.";
    case Shortfall::nodes_generated:
      return "Space limit reached.";
    case Shortfall::cancelled:
      return "Interrupted.";
    default:
      return "Search limit reached.";
  }
}

void print_as_sabre(const SearchResult& result, const Budget& budget, std::string (*write)(const Story&)) {
  print(result.status == Progress::found ? write(result.stories.front()) : sabre_message(result) + '\n');
  if (result.status == Progress::gave_up) tell(gave_up_message(result.shortfall, budget) + '\n');
}

}  // namespace intrigue::cli
