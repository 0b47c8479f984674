// mind/twins.hpp: puts each question about minds to both the library and the reference, and requires one answer.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "intrigue/mind/psyche.hpp"
#include "intrigue/search/check.hpp"
#include "reference/compare.hpp"
#include "reference/mind_judge.hpp"

namespace intrigue::reference {

/// The steps, with a space between them.
[[nodiscard]] std::string text_of(const RatedPlan& plan);

/// The library answers in all three belief models. Character and epistemic limits must be given.
class Twins {
 public:
  Twins(Problem problem, SearchOptions options,
        std::uint64_t most_transitions = std::numeric_limits<std::uint64_t>::max());
  Twins(Twins&&) = delete;

  [[nodiscard]] const GroundProblemPtr& problem() const { return problem_; }

  /// Steps for `emotions` and `ranking` to follow. They need no reasons.
  void play(const Sequence& steps);
  void play(const std::string& steps);
  /// Intensities are scaled alike only if the problem declares the character's span.
  std::vector<Emotion> emotions(const std::string& name);
  std::vector<RatedPlan> ranking(const std::string& name);

  /// These start from the initial state, whatever has been played.
  CheckResult check(const Sequence& story);
  Verdict verdict(const std::string& story);
  /// The reference's, which is as long as the library's.
  std::optional<Sequence> shortest_story();
  /// How many sequences of this length have every step explained.
  int explained_sequences(std::uint32_t length);

 private:
  [[nodiscard]] CharacterId character(const std::string& name) const;
  [[nodiscard]] Spot believed(const World& world, CharacterId who);
  [[nodiscard]] std::vector<std::string> steps_of(const Route& route) const;
  [[nodiscard]] std::vector<RatedPlan> reference_ranking(CharacterId who);
  [[nodiscard]] int count_explained(const Sequence& steps, Spot end, std::uint32_t more);
  void compare_emotions(const std::vector<Emotion>& felt, Spot before, Spot after, CharacterId who);
  void compare_explanation(const Explanation& why, const ActionCall& call, const World& world);
  void compare_story(const Story& story);

  GroundProblemPtr problem_;
  /// For each belief model.
  std::vector<SearchOptions> options_;
  std::vector<Psyche> psyches_;
  Rules rules_;
  Chart chart_;
  Heart heart_;
  MindJudge minds_;
  Judge judge_;
  World before_;
  World now_;
};

}  // namespace intrigue::reference
