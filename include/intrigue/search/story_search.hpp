// search/story_search.hpp: finds a story, in slices.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "intrigue/ground/ground.hpp"
#include "intrigue/search/options.hpp"
#include "intrigue/search/story.hpp"

namespace intrigue {

enum class Progress : std::uint8_t {
  running,
  found,
  none,     ///< Proved: no story within the limits that were given.
  gave_up,  ///< The budget ran out. This says nothing about whether a story exists.
  error,    ///< The problem broke while running, as with endless triggers.
};

struct SearchResult {
  Progress status = Progress::running;
  Shortfall shortfall = Shortfall::none;
  std::optional<Diagnostic> error{};
  /// If the search gave up while proving a story minimal or shortest, the valid story that it had is here.
  std::vector<Story> stories{};
  /// Whether no story is shorter under `limits`.
  bool shortest_proved = false;
  /// The limits used. A character or epistemic limit that was left out is filled in, unless there is no story
  /// whatever it is.
  Limits limits{};
  double starting_utility = 0;
  double goal = 0;
  SearchStats stats{};
};

/// A search for a valid, minimal story. It owns its memory and may be dropped between any two slices. The size of
/// the slices never changes the story. Use each from one thread at a time.
class StorySearch {
 public:
  explicit StorySearch(GroundProblemPtr problem, const SearchOptions& options = {});
  StorySearch(StorySearch&&) noexcept;
  StorySearch& operator=(StorySearch&&) noexcept;
  ~StorySearch();

  /// Works for one slice; by default, to the end.
  Progress advance(Slice slice = {});
  [[nodiscard]] const SearchResult& result() const;
  /// Frees the memos of explanations, which are worked out again as needed. Whether there is a story stays the same,
  /// but another one may be found.
  void forget();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Runs a `StorySearch` to the end.
[[nodiscard]] SearchResult plan(GroundProblemPtr problem, const SearchOptions& options = {});

}  // namespace intrigue
