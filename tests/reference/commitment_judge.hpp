// reference/commitment_judge.hpp: follows what everyone intends through a story, by listing every plan.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "reference/mind_judge.hpp"

namespace intrigue::reference {

/// The final values of the fluents that a plan changes, by their position among those in its owner's utility.
using Outcome = std::map<std::size_t, Value>;

/// A point in a story.
struct Standing {
  Spot spot = 0;
  /// Empty for a character who is free.
  std::vector<std::set<Outcome>> intentions{};
  /// How many characters the last step left with no intention in reach, and how many it turned to better ones.
  int thwarted = 0;
  int turned = 0;
};

/// For problems without emotion or personality. Its arguments must outlive it.
class CommitmentJudge {
 public:
  CommitmentJudge(const Problem& problem, const Rules& rules, Chart& chart, const SearchOptions& options);

  [[nodiscard]] Standing start() const;
  /// Nothing if someone would not consent. The move must be possible.
  [[nodiscard]] std::optional<Standing> after(const Standing& before, Move move);

 private:
  [[nodiscard]] Value read(Spot spot, CharacterId who, std::size_t stake) const;
  [[nodiscard]] bool holds(const Outcome& outcome, Spot spot, CharacterId who) const;
  [[nodiscard]] Outcome outcome_of(const Route& plan, CharacterId who) const;
  /// Their minimal plans, whoever takes the first step.
  [[nodiscard]] std::vector<Route> plans(Spot believed, CharacterId who);
  void reconsider(Standing& standing, CharacterId who, Spot foreseen);

  const Problem* problem_;
  const Rules* rules_;
  Chart* chart_;
  const SearchOptions* options_;
  Heart heart_;
  MindJudge minds_;
  /// For each character, a question for each fluent in their utility.
  std::vector<std::vector<Expr>> stakes_;
};

}  // namespace intrigue::reference
