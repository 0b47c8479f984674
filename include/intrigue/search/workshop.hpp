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
  /// A lower bound on the steps to the goal.
  std::uint32_t distance(TargetId target, SurfaceId surface) {
    return meets_goal(surface) ? 0 : std::max(estimator.estimate(target, surfaces.values(surface)).steps, 1U);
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
