// play/game.hpp: a directed game with a random player, for the tests of live play.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "reference/trial.hpp"
#include "support/stories.hpp"

namespace intrigue::testing {

/// Fails the test if there is an error.
void must(const std::optional<Diagnostic>& error);

[[nodiscard]] std::string crossroads_text();
/// Ground so that any fact may be set.
[[nodiscard]] GroundProblemPtr playable(std::string text);
/// A problem from `domains/`.
[[nodiscard]] GroundProblemPtr domain(const std::string& name);
/// With no time budget, so that games can be repeated.
[[nodiscard]] DirectorOptions directing(std::string player, Limits limits = {.character = 5, .epistemic = 2});

struct Game {
  Game(const GroundProblemPtr& problem, DirectorOptions given, std::uint64_t seed = 1)
      : options(std::move(given)), world(problem), director(options), dice(seed) {}

  const Direction& direct();
  /// The direction as text: its prospects, action and plan.
  std::string describe();
  /// The cast acts, or the player takes one of their choices or waits. Returns the direction and the choices as text.
  std::string take_turn();
  std::string play(int turns);
  /// The cast acts until the director says to wait, or `most` times.
  void let_cast_act(int most);

  DirectorOptions options;
  World world;
  Director director;
  reference::Dice dice;
  Slice slice{};
};

/// A random problem with a random player, under random limits.
[[nodiscard]] Game random_game(reference::Trial& trial);
/// Runs `body` on `count` random problems of each kind.
void for_all_kinds(int count, const std::function<void(reference::Trial&)>& body);

}  // namespace intrigue::testing
