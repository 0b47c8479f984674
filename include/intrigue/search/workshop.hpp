// search/workshop.hpp: the tables and memos that all parts of one search share.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "intrigue/search/character_model.hpp"
#include "intrigue/search/commitment.hpp"
#include "intrigue/search/consent.hpp"
#include "intrigue/search/surfaces.hpp"

namespace intrigue {

/// It must not be moved. The problem must outlive it.
struct Workshop {
  /// Stories start from `outset`, or else from the problem's initial state.
  Workshop(const GroundProblem& ground, const SearchOptions& options, const BeliefGraph* outset = nullptr);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  /// What is wrong with the options or has gone wrong in the problem, if anything.
  [[nodiscard]] std::optional<Diagnostic> fault() const;

  /// For the steps of a story.
  [[nodiscard]] Horizon horizon(const Limits& filled) const { return Horizon::of(filled, model || commitment); }
  Consent& consent() { return model ? model->consent() : *plain; }
  /// Whether all who must would consent to a step of a story. If so, `to` is where it leads.
  Answer step(Moment from, ActionId action, Horizon within, Moment& to);
  bool may_agree(WorldId world, ActionId action, Horizon within) {
    return intrigue::may_agree(consent(), worlds, world, action, player, within);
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
  /// Null if characters are free to change their minds.
  std::unique_ptr<Commitment> commitment;
  CharacterId player = nobody;
  bool player_waits;
  std::optional<Diagnostic> bad_options;
  Moment start;
  double starting_utility;
  double goal;
  /// What a story must end at: the goal, and above the start.
  double least_utility;
};

}  // namespace intrigue
