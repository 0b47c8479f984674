// search/options.hpp: what to search for, and how much to spend on it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "intrigue/belief/model.hpp"
#include "intrigue/lang/temperament.hpp"

namespace intrigue {

inline constexpr int no_limit = -1;
/// A character or epistemic limit above this is refused.
inline constexpr int largest_limit = 250;
/// The search gives up rather than look at longer stories.
inline constexpr std::uint32_t most_story_steps = 10'000;

/// The limits that define which stories count.
struct Limits {
  int author = no_limit;     ///< Most actions in the story.
  int character = no_limit;  ///< Most actions in an explanation, counting the one explained.
  int epistemic = no_limit;  ///< Deepest belief level at which plans are extended.
};

/// What a search may spend before it gives up. Zero means no bound.
struct Budget {
  /// Counts only time spent inside the search, not between slices.
  std::chrono::milliseconds time{60'000};
  std::size_t memory_bytes = std::size_t{2} << 30U;
  std::uint64_t nodes_visited = 0;
  std::uint64_t nodes_generated = 0;
  /// Set it from any thread, or from a signal handler, to stop. Must outlive the search.
  const std::atomic<bool>* cancel = nullptr;
};

/// How a plan's features and a character's traits make a score.
enum class Scoring : std::uint8_t {
  signed_sum,
  published_norm,  ///< Of Shirvani, Ware and Baker (2023), in which a low trait acts like a high one.
};

/// Emotion, personality and commitment. What is set here replaces what the problem says, value by value.
struct MindOptions {
  struct TraitSetting {
    std::string character;
    Trait trait;
    double value;
  };
  struct LikingSetting {
    std::string character;
    std::string other;
    double value;
  };

  /// Whether Relief, HappyFor and Gloating are reasons to act. By default they are if anyone likes or dislikes anyone.
  std::optional<bool> emotions{};
  /// HappyFor and Gloating are reasons toward anyone, liked or not.
  bool ungated = false;
  std::vector<TraitSetting> traits{};
  std::vector<LikingSetting> likings{};
  /// For everyone. Infinity turns personality off.
  std::optional<double> tolerance{};
  Scoring scoring = Scoring::signed_sum;
  /// Say what everyone feels at each step of a story, where emotion or personality is in use.
  bool appraise = true;
  /// Characters keep to what they have set out to do. By default they do only in live play.
  std::optional<bool> commitment{};
};

struct SearchOptions {
  /// The author utility to reach. By default the starting one plus 1, or rounded up if positive and fractional.
  std::optional<double> goal{};
  Limits limits{};
  Budget budget{};
  BeliefModel beliefs = BeliefModel::history;
  /// Prove that no story is shorter.
  bool shortest = false;
  /// Breaks ties between equally promising steps; 0 takes them in declaration order.
  std::uint64_t seed = 0;
  MindOptions mind{};
  /// A character who needs no reasons, if any. With `player_waits`, stories have no step that needs their consent.
  std::string player{};
  bool player_waits = false;
};

/// How much one call of `advance` may do. It returns when either runs out; zero means no bound.
struct Slice {
  std::uint64_t steps = 0;
  std::chrono::microseconds time{0};
};

/// Why a search gave up.
enum class Shortfall : std::uint8_t {
  none,
  time,
  memory,
  nodes_visited,
  nodes_generated,
  cancelled,
  limits,        ///< No story under the largest limits that are tried, and no proof that there is none beyond.
  story_length,  ///< Any story would have more than `most_story_steps`.
};

struct SearchStats {
  std::uint64_t nodes_visited = 0;
  std::uint64_t nodes_generated = 0;
  std::uint64_t explanations = 0;
  std::size_t peak_bytes = 0;
  std::chrono::nanoseconds time{0};
};

}  // namespace intrigue
