// search/workshop.hpp: the tables and memos that all parts of one search share.
#pragma once

#include <functional>
#include <optional>

#include "intrigue/search/explainer.hpp"

namespace intrigue {

/// It must not be moved. The problem must outlive it.
struct Workshop {
  Workshop(const GroundProblem& ground, const SearchOptions& options);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  /// What is wrong with the options or has gone wrong in the problem, if anything.
  [[nodiscard]] std::optional<Diagnostic> fault() const;

  [[nodiscard]] bool meets_goal(SurfaceId surface) { return surfaces.utility(surface, nobody) >= least_utility; }
  /// The author's target, where steps are explained within `horizon`.
  TargetId author_target(Horizon horizon) {
    return estimator.intern({nobody, least_utility, horizon.reach == 0 ? Company::hasty : Company::patient});
  }
  /// A lower bound on the steps to the goal that must follow a move.
  std::uint32_t distance_after(TargetId target, WorldId world, MoveId move) {
    const SurfaceId after = surfaces.after(surfaces.of(world), move);
    if (meets_goal(after)) return 0;
    const Estimate estimate = estimator.reads_beliefs(target)
                                  ? estimator.estimate(target, worlds.next(world, surfaces.action(move)))
                                  : estimator.estimate(target, surfaces.values(after));
    return std::max(estimate.steps, 1U);
  }

  [[nodiscard]] std::size_t bytes() const {
    return worlds.bytes() + surfaces.bytes() + estimator.bytes() + explainer.bytes() + (more_bytes ? more_bytes() : 0);
  }

  const GroundProblem& problem;
  Limits limits;
  /// What the owner holds besides, to be counted against the memory budget.
  std::function<std::size_t()> more_bytes;
  Meter meter;
  Worlds worlds;
  Surfaces surfaces;
  Estimator estimator;
  Explainer<UtilityReasons> explainer;
  double starting_utility;
  double goal;
  /// What a story must end at: the goal, and above the start.
  double least_utility;
};

}  // namespace intrigue
