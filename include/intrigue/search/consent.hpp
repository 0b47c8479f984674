// search/consent.hpp: who would go along with a step. Searches for stories ask here, whatever moves the characters.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "intrigue/belief/worlds.hpp"
#include "intrigue/search/feelings.hpp"
#include "intrigue/search/horizon.hpp"

namespace intrigue {

enum class PlanId : std::uint32_t {};
inline constexpr PlanId no_plan{UINT32_MAX};

/// How far the search for the reasons for one action has come.
struct Inquiry {
  /// What is expected after the action: the reason, or the last plan that was defeated. `no_plan` for no steps.
  PlanId plan = no_plan;
  std::uint32_t length = 0;
  Answer answer = Answer::unknown;
};

/// A step, as one of its consenters sees it.
struct Choice {
  /// The world that they believe in.
  WorldId mind;
  ActionId action;
  CharacterId who;
  Horizon horizon;
};

/// Whether `judge.may_consent` holds for every consenter but `owner`, by their beliefs in `world`.
template <class Judge>
bool may_agree(Judge& judge, Worlds& worlds, WorldId world, ActionId action, CharacterId owner, Horizon horizon) {
  return std::ranges::all_of(worlds.problem().actions[action].consenting, [&](CharacterId who) {
    return who == owner || judge.may_consent({worlds.belief(world, who), action, who, horizon});
  });
}

/// The same for `judge.consents`.
template <class Judge>
Answer agree(Judge& judge, Worlds& worlds, WorldId world, ActionId action, CharacterId owner, Horizon horizon) {
  if (!may_agree(judge, worlds, world, action, owner, horizon)) return Answer::no;
  for (const CharacterId who : worlds.problem().actions[action].consenting) {
    if (who == owner) continue;
    const Answer answer = judge.consents({worlds.belief(world, who), action, who, horizon});
    if (answer != Answer::yes) return answer;
  }
  return Answer::yes;
}

/// Whatever returns `unknown` or nothing was stopped by the meter, and is resumed by asking again.
class Consent {
 public:
  struct Grounds {
    /// What they expect after the step.
    std::vector<ActionId> plan;
    /// By which the steps of that plan are explained.
    Consent* inner;
    std::vector<Emotion> motives{};
    std::optional<Preference> preference{};
  };

  Consent() = default;
  Consent(const Consent&) = delete;
  Consent& operator=(const Consent&) = delete;
  virtual ~Consent() = default;

  virtual Answer consents(const Choice& choice) = 0;
  /// The part of `consents` that needs no search. What fails here fails with any narrower horizon too.
  virtual bool may_consent(const Choice& choice) = 0;
  /// Some plan that explains it, at no effort. Only straight after `consents` has said yes.
  virtual std::vector<ActionId> expected(const Choice& choice) = 0;
  /// Moves on to the next of all the minimal plans that the step opens, whether or not they are its consenter.
  virtual Answer next_plan(Inquiry& inquiry, const Choice& choice, std::vector<ActionId>& plan) = 0;
  /// Only for a step that they consent to.
  virtual std::optional<Grounds> grounds(const Choice& choice) = 0;
  /// For a step that they refuse: the better plan, if they have a reason but it is out of character.
  virtual std::optional<Preference> objection(const Choice& /*choice*/) { return {}; }

  /// Empties the memos, which changes no answer.
  virtual void forget() = 0;
  [[nodiscard]] virtual std::size_t bytes() const = 0;
};

}  // namespace intrigue
