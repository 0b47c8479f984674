// reference/mind_judge.hpp: decides who consents to what under emotion and personality, by listing every plan.
#pragma once

#include <compare>
#include <map>
#include <tuple>
#include <vector>

#include "intrigue/search/options.hpp"
#include "reference/heart.hpp"

namespace intrigue::reference {

/// Who is choosing, and under which rules.
struct Chooser {
  Viewpoint view;
  /// That of the action being chosen.
  int budget = 0;
  bool emotional = false;

  friend auto operator<=>(const Chooser&, const Chooser&) = default;
};

/// Its arguments must outlive it. Traits, likings and tolerances come from the problem, never from the options.
class MindJudge {
 public:
  MindJudge(const Problem& problem, Chart& chart, Heart& heart, const SearchOptions& options)
      : problem_(&problem), chart_(&chart), heart_(&heart), options_(&options) {}

  /// The character as they choose a step of the story itself.
  [[nodiscard]] Chooser in_person(CharacterId who) const;
  /// The plans for which they would consent to the move. They consent if there is any.
  [[nodiscard]] const std::vector<Route>& grounds(Spot spot, Move move, Chooser chooser);
  /// The plans against which a move is measured.
  [[nodiscard]] std::vector<Route> candidates(Spot spot, Chooser chooser);
  [[nodiscard]] std::vector<Emotion> reasons(const Route& plan, Viewpoint view);
  [[nodiscard]] double score(const Route& plan, Viewpoint view);

 private:
  using Memo = std::map<std::tuple<Spot, Move, Chooser>, std::vector<Route>>;

  [[nodiscard]] bool is_motive(const Emotion& emotion, CharacterId who) const;
  [[nodiscard]] bool others_consent(Spot spot, Move move, Chooser chooser, int budget);
  /// The strict subsequences that can run and to which the others consent.
  [[nodiscard]] std::vector<Route> shortcuts(const Route& plan, Chooser chooser);
  [[nodiscard]] bool is_minimal(const Route& plan, Chooser chooser);
  /// The minimal plans that the move opens.
  [[nodiscard]] const std::vector<Route>& plans(Spot spot, Move move, Chooser chooser);

  const Problem* problem_;
  Chart* chart_;
  Heart* heart_;
  const SearchOptions* options_;
  Memo plans_;
  Memo grounds_;
};

}  // namespace intrigue::reference
