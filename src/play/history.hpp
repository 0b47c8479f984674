// play/history.hpp: what a world is made of: a chain of turns, which its branches share.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "intrigue/belief/worlds.hpp"
#include "intrigue/play/director.hpp"
#include "mind/intentions.hpp"

namespace intrigue::play {

struct Stage {
  explicit Stage(GroundProblemPtr ground)
      : problem(std::move(ground)), worlds(std::in_place, *problem, BeliefModel::history) {}

  /// The turn's world. A fault spoils all of `worlds`, so after one they are made anew and the history is replayed.
  WorldId recall(Turn& turn);

  GroundProblemPtr problem;
  std::optional<Worlds> worlds;
  /// How often they have been made anew.
  std::uint32_t era = 0;
  /// Filled when first needed.
  absl::flat_hash_map<std::string, ActionId> action_ids;
};

/// What a director had in mind at one turn.
struct Notes {
  CharacterId player = nobody;
  /// Its goal and limits. Another's plan and proofs are of no use.
  std::string brief{};
  Intentions intentions{};
  std::vector<ActionId> plan{};
  /// The author's utility at the end of the plan.
  double ending = 0;
  /// Nothing but its own steps has happened since the plan was last checked.
  bool is_checked = false;
  /// Proved: the goal cannot be reached; or not without the player.
  bool is_hopeless = false;
  bool needs_player = false;
  /// How often the player has waited since they last acted.
  std::uint32_t waits = 0;
  /// Whether the last two are the direction for this turn.
  bool is_decided = false;
  Prospects prospects = Prospects::unknown;
  ActionId action = no_action;
};

struct Turn {
  Turn() = default;
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  /// A long history must not be freed by recursion.
  ~Turn() {
    while (earlier && earlier.use_count() == 1) earlier = std::move(earlier->earlier);
  }

  /// Null at the start.
  std::shared_ptr<Turn> earlier;
  std::size_t length = 0;
  /// Among the stage's worlds of this era.
  WorldId world = no_world;
  std::uint32_t era = 0;
  /// With neither of these, the player waited.
  ActionId action = no_action;
  std::unique_ptr<const Setting> edit;
  std::shared_ptr<const Notes> notes;
};

struct Backstage {
  static Stage& stage(const World& world) { return *world.stage_; }
  static const std::shared_ptr<Turn>& now(const World& world) { return world.now_; }
};

/// `believes(Ann, at(Key))`.
[[nodiscard]] std::string name_of(const GroundProblem& problem, const Setting& setting);
/// `Hall`, `True`, `?` or any number that `to_string` prints.
Result<Value> parse_value(const Problem& problem, std::string_view text);

}  // namespace intrigue::play
