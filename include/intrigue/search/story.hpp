// search/story.hpp: a story with its reasons, as plain data.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "intrigue/lang/problem.hpp"
#include "intrigue/search/feelings.hpp"

namespace intrigue {

/// A fluent that decides someone's utility, with its value at the end of their plan.
struct Fact {
  std::string fluent;    ///< `at(Key)` or `believes(Ann, at(Key))`.
  std::string value;     ///< `Hall`, `True`, `3` or `?`.
  bool changed = false;  ///< Whether it had another value before the plan.
  bool cost = false;     ///< Whether the owner would rather it had kept that value.
};

/// `at(Key) = Hall`, `lit()` or `not lit()`.
[[nodiscard]] inline std::string to_string(const Fact& fact) {
  if (fact.value == "True") return fact.fluent;
  return fact.value == "False" ? "not " + fact.fluent : fact.fluent + " = " + fact.value;
}

/// A character gives up their intentions, each an outcome such as `at(Key) = Hall and lit()`.
struct ChangeOfMind {
  std::string character;
  std::vector<std::string> abandoned;
  /// The better outcomes that they have just learnt are possible. None if they find the old ones out of reach.
  std::vector<std::string> adopted;
};

struct Step;

/// A plan and what it achieves for its owner.
struct Plan {
  std::vector<Step> steps;
  std::vector<Fact> goal;
  double utility_before = 0;
  double utility_after = 0;
  /// The owner's desires that it newly fulfils, and those that it gives up, by name.
  std::vector<std::string> desires_met{};
  std::vector<std::string> desires_lost{};
};

/// Why a character consents to a step.
struct Explanation {
  std::string character;
  /// What they expect to follow the step, in their own beliefs: no steps when it pays off at once.
  Plan plan;
  /// What the step and the plan bring them, if a rise in utility alone does not explain it.
  std::vector<Emotion> motives{};
  /// If they have a personality.
  std::optional<Preference> preference{};
};

struct Step {
  ActionCall call;
  std::string action;  ///< `walk(Tom, Home, Market)`.
  /// One for each consenter, in `consenting` order, except the owner of the plan that holds this step.
  std::vector<Explanation> explanations;
  /// For a step of the story itself, where emotion or personality is in use: each character whose beliefs it changes.
  std::vector<Feelings> feelings{};
  /// For a step of the story itself, under commitment.
  std::vector<ChangeOfMind> changes{};
};

/// The author's plan.
using Story = Plan;

}  // namespace intrigue
