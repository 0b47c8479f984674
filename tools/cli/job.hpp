// job.hpp: loads a command's input under the same budget as its search.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "console.hpp"
#include "intrigue/ground/ground.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue::cli {

using Clock = std::chrono::steady_clock;

/// Thrown when the budget runs out before the search starts.
struct GaveUp {
  Shortfall shortfall;
};

struct Timings {
  Clock::duration load{};    ///< Reading and grounding.
  Clock::duration search{};  ///< Everything since.
};

struct StoryFile {
  Source source;
  std::vector<ActionCall> calls;
};

/// One run of a command. Its clock starts when it is made. Loading throws `BadInput` or `GaveUp`.
class Job {
 public:
  explicit Job(const SearchOptions& options);

  GroundProblemPtr load_problem(const std::string& path);
  StoryFile load_story(const Problem& problem, const std::string& path);
  /// Takes an action, or says why it cannot.
  using Act = std::function<std::optional<Diagnostic>(const ActionCall&)>;
  /// Takes each step of the story. One that fails is bad input.
  void play(const StoryFile& story, const Act& act);

  /// The value. Its warnings are printed and kept; its errors are thrown.
  template <class T>
  T take(Result<T> result) {
    if (!result) throw BadInput{result.diagnostics()};
    for (const Diagnostic& warning : result.diagnostics()) warn(warning);
    return std::move(*result);
  }
  void warn(const Diagnostic& warning);
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

  /// Throws `GaveUp` if the budget is spent.
  void check_budget();
  /// Ends loading. Returns the options with the time that is left, set to stop on Ctrl-C.
  SearchOptions begin_search();
  [[nodiscard]] Timings timings() const;

 private:
  Source read(const std::string& path);
  Source read_standard_input();
  bool out_of_budget();

  SearchOptions options_;
  long resident_at_start_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point memory_checked_ = start_;
  std::optional<Clock::time_point> loaded_;
  Shortfall shortfall_ = Shortfall::none;
  bool input_taken_ = false;
  std::vector<Diagnostic> warnings_;
};

/// `Gave up: `, then the limit that was reached. No newline.
[[nodiscard]] std::string gave_up_message(Shortfall shortfall, const Budget& budget);

/// `1 step`, `2 steps`.
[[nodiscard]] std::string counted(std::size_t count, const std::string& noun);

}  // namespace intrigue::cli
