// mind/psyche.hpp: plays actions, and tells what any character feels and which plans they prefer.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "intrigue/ground/ground.hpp"
#include "intrigue/search/feelings.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue {

/// A story in progress, from the problem's initial state. Its steps need no reasons. Limits left out are character 5
/// and epistemic 2. The budget is for all questions together; once it has run out, each gives an error that says so.
/// Use from one thread at a time.
class Psyche {
 public:
  explicit Psyche(GroundProblemPtr problem, const SearchOptions& options = {});
  Psyche(Psyche&&) noexcept;
  Psyche& operator=(Psyche&&) noexcept;
  ~Psyche();

  /// Takes the action. If it cannot happen now, nothing changes and the error says why.
  [[nodiscard]] std::optional<Diagnostic> act(const ActionCall& call);

  /// All that the character felt at the last step, by their own beliefs. Before any step: their hope and fear.
  Result<std::vector<Emotion>> emotions(std::string_view character);

  /// Every minimal plan that the character could open now, and believes others would go along with. The best is first.
  /// Scores within 1e-9 are ordered by higher final utility, then fewer steps, then the order of the actions.
  Result<std::vector<RatedPlan>> rank_plans(std::string_view character);

  /// Which budget has run out, if any.
  [[nodiscard]] Shortfall shortfall() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace intrigue
