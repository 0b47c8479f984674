// play/director.hpp: moves the cast toward the author's ending, whatever the player does.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "intrigue/play/world.hpp"
#include "intrigue/search/options.hpp"
#include "intrigue/search/story.hpp"

namespace intrigue {

struct DirectorOptions {
  /// The `player`, the goal, the limits (character 5 and epistemic 2 if left out), the seed and the character models.
  /// Commitment is on unless it is turned off. The time budget is for one direction, and the memory budget for all.
  SearchOptions search{.budget = {.time = std::chrono::seconds(10), .memory_bytes = std::size_t{256} << 20U}};
  /// The work allowed for each search for an ending. It is counted, not timed, so that games can be replayed.
  std::uint64_t effort = 200'000;
  /// If false, every direction is planned afresh, and the world keeps no record of it.
  bool reuse = true;
};

enum class Prospects : std::uint8_t {
  on_course,  ///< There is a plan. If there is no action, its next step is the player's.
  reached,    ///< The goal is met, and no better ending was found.
  no_ending,  ///< Proved: the goal is out of reach. Any action is someone pursuing their own ends.
  unknown,    ///< The search gave up. It tries harder each time the player waits.
};

struct Direction {
  /// What the cast does next. It is explained, and keeps to their intentions. Nothing means: wait for the player.
  std::optional<ActionId> action{};
  Prospects prospects = Prospects::unknown;
  /// The steps to the ending, the player's included.
  std::vector<ActionId> plan{};
  /// Whether it took a search, and not just a check of the last plan.
  bool replanned = false;
  /// Since the last direction.
  std::vector<ChangeOfMind> changes{};
};

enum class Directing : std::uint8_t { thinking, ready, cancelled, error };

/// Its plan and the cast's intentions are kept in the world's history, so they follow undo, branches and saves. What
/// it holds itself only saves time: a new director with the same options gives the same directions.
class Director {
 public:
  explicit Director(DirectorOptions options = {});
  Director(Director&&) noexcept;
  Director& operator=(Director&&) noexcept;
  ~Director();

  /// Works for one slice on what should happen next in `world`; by default, to the end. The world may change between
  /// calls. After `cancelled`, clear the flag and call again to start over.
  Directing advance(const World& world, Slice slice = {});
  /// Once it is `ready`.
  [[nodiscard]] const Direction& direction() const;
  /// After `error`.
  [[nodiscard]] const Diagnostic& error() const;

  /// These two finish the direction first, and then search without slices.
  /// The player's possible actions that everyone else involved is known to be willing to take.
  Result<std::vector<ActionId>> choices(const World& world);
  /// The cast's reasons for an action that the director has proposed or offered here.
  Result<Step> reasons(const World& world, ActionId action);

  /// What its memos hold now.
  [[nodiscard]] std::size_t bytes() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace intrigue
