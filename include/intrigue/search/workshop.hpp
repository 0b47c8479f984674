// search/workshop.hpp: the tables and memos that all parts of one search share.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "intrigue/search/character_model.hpp"
#include "intrigue/search/consent.hpp"
#include "intrigue/search/surfaces.hpp"

namespace intrigue {

/// It must not be moved. The problem must outlive it.
struct Workshop {
  Workshop(const GroundProblem& ground, const SearchOptions& options);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  /// What is wrong with the options or has gone wrong in the problem, if anything.
  [[nodiscard]] std::optional<Diagnostic> fault() const;

  /// For the steps of a story.
  [[nodiscard]] Horizon horizon(const Limits& filled) const { return Horizon::of(filled, model != nullptr); }
  Consent& consent() { return model ? model->consent() : *plain; }
  /// Whether all who must would consent to a step of a story.
  Answer agree(WorldId world, ActionId action, Horizon within) {
    return intrigue::agree(consent(), worlds, world, action, nobody, within);
  }
  bool may_agree(WorldId world, ActionId action, Horizon within) {
    return intrigue::may_agree(consent(), worlds, world, action, nobody, within);
  }

  [[nodiscard]] bool meets_goal(SurfaceId surface) { return surfaces.utility(surface, nobody) >= least_utility; }
  /// The author's target, where steps are explained `within` a horizon.
  TargetId author_target(Horizon within);
  /// A lower bound on the steps to the goal that must follow a move.
  std::uint32_t distance_after(TargetId target, WorldId world, MoveId move);

  /// Empties the memos, which changes no answer.
  void forget();
  [[nodiscard]] std::size_t bytes() const;

  const GroundProblem& problem;
  Limits limits;
  /// What the owner holds besides, to be counted against the memory budget.
  std::function<std::size_t()> more_bytes;
  Meter meter;
  Worlds worlds;
  Surfaces surfaces;
  Estimator estimator;
  /// Consent by a rise in utility alone.
  std::unique_ptr<Consent> plain;
  /// Null where that is all.
  std::unique_ptr<CharacterModel> model;
  std::optional<Diagnostic> bad_model;
  double starting_utility;
  double goal;
  /// What a story must end at: the goal, and above the start.
  double least_utility;
};

}  // namespace intrigue
