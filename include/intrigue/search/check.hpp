// search/check.hpp: checks a given story, finding its explanations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "intrigue/ground/ground.hpp"
#include "intrigue/search/options.hpp"
#include "intrigue/search/story.hpp"

namespace intrigue {

enum class Verdict : std::uint8_t {
  valid,
  impossible_step,   ///< A step's precondition does not hold.
  unexplained_step,  ///< A consenter has no reason for a step.
  goal_missed,       ///< The story misses the goal, or does not raise the author's utility.
  too_long,          ///< The story has more steps than the author limit.
  gave_up,
  error,
};

struct CheckResult {
  Verdict verdict = Verdict::valid;
  /// The first step that fails, from 0, for `impossible_step` and `unexplained_step`.
  std::size_t step = 0;
  /// Why the story is not valid, as a sentence. After giving up with limits left out, what held at `step` under
  /// `limits`, if anything is known.
  std::string reason{};
  Shortfall shortfall = Shortfall::none;
  std::optional<Diagnostic> error{};
  /// A valid story, with its explanations.
  Story story{};
  /// Steps, from 0, that a valid story can do without, all together.
  std::vector<std::size_t> needless_steps{};
  /// False if the budget ran out while looking for needless steps. The story is valid all the same.
  bool needless_steps_known = true;
  /// The limits used. A character or epistemic limit that was left out is filled in.
  Limits limits{};
  double goal = 0;
  SearchStats stats{};
};

[[nodiscard]] CheckResult check_story(const GroundProblemPtr& problem, const std::vector<ActionCall>& story,
                                      const SearchOptions& options = {});

}  // namespace intrigue
