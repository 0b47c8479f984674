// mind/chooser.hpp: consent by a policy of reasons, narrowed to what is in character.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>
#include <vector>

#include "intrigue/search/explainer.hpp"
#include "mind/emotional_reasons.hpp"
#include "mind/rating.hpp"

namespace intrigue {

/// A rise in utility, where others are expected to act in character.
class ChoosyReasons : public UtilityReasons {
 public:
  ChoosyReasons(Appraiser& appraiser, Consent& judge)
      : UtilityReasons(appraiser.shop().surfaces, appraiser.shop().estimator), judge_(judge) {}
  Consent& judge() { return judge_; }

 private:
  Consent& judge_;
};

template <Reasons Policy>
class Chooser final : public Consent {
 public:
  /// What `simpler` explains needs no other reason, for a character with no personality.
  Chooser(Appraiser& appraiser, Consent* simpler)
      : appraiser_(appraiser),
        shop_(appraiser.shop()),
        simpler_(simpler),
        explainer_(shop_.worlds, shop_.surfaces, shop_.meter, Policy(appraiser, *this)) {}

  Answer consents(const Choice& choice) override {
    const Answer answer = find_reason(choice).answer;
    return answer == Answer::yes && is_choosy(choice) ? is_in_character(merged(choice)) : answer;
  }

  bool may_consent(const Choice& choice) override {
    if constexpr (is_emotional) {
      return explainer_.policy().may_open(choice);
    } else {
      return explainer_.may_consent(choice);
    }
  }

  std::vector<ActionId> expected(const Choice& choice) override {
    const Reason reason = find_reason(choice);
    return reason.is_simple ? simpler_->expected(choice) : explainer_.steps(reason.plan);
  }

  Answer next_plan(Inquiry& inquiry, const Choice& choice, std::vector<ActionId>& plan) override {
    const Answer answer = explainer_.next_reason(inquiry, choice);
    plan = explainer_.steps(inquiry.plan);
    return answer;
  }

  std::optional<Grounds> grounds(const Choice& choice) override {
    const Reason reason = find_reason(choice);
    if (reason.answer != Answer::yes) return {};
    if (reason.is_simple) return simpler_->grounds(choice);
    Grounds grounds{explainer_.steps(reason.plan), this};
    if (is_choosy(choice)) {
      grounds.preference = preference(merged(choice));
      if (!grounds.preference) return {};
      const std::vector<ActionId>& best = best_plan(merged(choice))->steps;
      grounds.plan.assign(best.begin() + 1, best.end());
    }
    if constexpr (is_emotional) {
      grounds.motives = explainer_.policy().motives(standpoint(choice), opened(choice, grounds.plan));
    }
    return shop_.meter.refused() ? std::nullopt : std::optional(std::move(grounds));
  }

  std::optional<Preference> objection(const Choice& choice) override {
    return is_choosy(choice) && find_reason(choice).answer == Answer::yes ? preference(merged(choice)) : std::nullopt;
  }

  /// Every minimal plan that they could open, best first. It cannot be resumed.
  std::vector<RatedPlan> ranking(const Standpoint& at) {
    std::vector<Candidate> plans;
    for_each_opening(merged({at.world, no_action, at.who, at.horizon}), [&](const Choice& opening) {
      for (Inquiry inquiry; explainer_.next_reason(inquiry, opening) == Answer::yes;) {
        plans.push_back(
            rate(appraiser_, standpoint(opening), opened(opening, explainer_.steps(inquiry.plan)), Detail::full));
      }
      return true;
    });
    rank(plans);
    std::vector<RatedPlan> named;
    named.reserve(plans.size());
    for (const Candidate& plan : plans) named.push_back(name(plan));
    return named;
  }

  void forget() override {
    explainer_.forget();
    openings_ = {};
  }
  [[nodiscard]] std::size_t bytes() const override {
    const std::size_t total = explainer_.bytes() + openings_.size() * (sizeof(Key) + 2 * sizeof(Opening));
    if constexpr (is_emotional) return total + explainer_.policy().bytes();
    return total;
  }

 private:
  static constexpr bool is_emotional = std::is_same_v<Policy, EmotionalReasons>;
  static constexpr double infinity = std::numeric_limits<double>::infinity();
  using Key = std::tuple<WorldId, ActionId, CharacterId, std::uint32_t, std::uint32_t, std::uint32_t>;

  struct Reason {
    Answer answer;
    bool is_simple;
    PlanId plan = no_plan;
  };
  /// What is known of the plans that one action opens.
  struct Opening {
    Inquiry inquiry;
    /// The plan that the inquiry stands at has not been rated yet.
    bool is_unrated = false;
    std::optional<Candidate> best;
    Answer in_character = Answer::unknown;
  };

  [[nodiscard]] const Role& role(const Choice& choice) const { return appraiser_.cast().roles[choice.who]; }
  [[nodiscard]] bool is_choosy(const Choice& choice) const { return role(choice).is_choosy; }
  static Standpoint standpoint(const Choice& choice) { return {choice.who, choice.mind, choice.horizon}; }
  static std::vector<ActionId> opened(const Choice& choice, std::vector<ActionId> rest) {
    rest.insert(rest.begin(), choice.action);
    return rest;
  }
  [[nodiscard]] RatedPlan name(const Candidate& plan) const {
    return {names_of(shop_.problem, plan.steps), plan.rating, plan.final_utility};
  }
  Choice merged(const Choice& choice) {
    return {shop_.worlds.merge(choice.mind, {choice.horizon.reach, choice.who}), choice.action, choice.who,
            choice.horizon.eagerly(false)};
  }
  Opening& opening_of(const Choice& choice) {
    const Horizon horizon = choice.horizon;
    return openings_[Key{choice.mind, choice.action, choice.who, horizon.steps, horizon.reach, horizon.outlook}];
  }

  /// The cheap searches come first.
  Reason find_reason(Choice choice) {
    const bool is_eager = choice.horizon.eager;
    for (choice.horizon.eager = true;; choice.horizon.eager = false) {
      const Answer simple = simpler_ != nullptr && !is_choosy(choice) ? simpler_->consents(choice) : Answer::no;
      if (simple != Answer::no) return {simple, true};
      // Even one step of Relief takes a search, which an eager caller does not want.
      if (is_eager && simpler_ != nullptr && !is_choosy(choice) && role(choice).regards.empty())
        return {Answer::no, false};
      const Inquiry inquiry = explainer_.explain(choice);
      if (inquiry.answer != Answer::no || choice.horizon.eager == is_eager)
        return {inquiry.answer, false, inquiry.plan};
    }
  }

  /// Whether they believe that the other consenters would go along. Past the epistemic limit they see into no mind,
  /// and ask only whether the step pays those others at once.
  bool others_would_agree(const Choice& choice) {
    if (choice.horizon.reach > 0) {
      return agree(*this, shop_.worlds, choice.mind, choice.action, choice.who, choice.horizon.beside()) == Answer::yes;
    }
    return std::ranges::all_of(shop_.problem.actions[choice.action].consenting, [&](CharacterId other) {
      return other == choice.who || shop_.plain->consents({choice.mind, choice.action, other, {}}) == Answer::yes;
    });
  }

  /// Visits each other action that opens a candidate plan, while `visit` returns true and the meter allows.
  template <class Visit>
  void for_each_opening(const Choice& but, const Visit& visit) {
    const auto [begin, end] = shop_.surfaces.moves(shop_.surfaces.of(but.mind));
    for (std::uint32_t move = begin; move < end && !shop_.meter.refused(); ++move) {
      const Choice other{but.mind, shop_.surfaces.action(id_at<MoveId>(move)), but.who, but.horizon};
      if (other.action == but.action || !shop_.problem.actions[other.action].needs(but.who)) {
        continue;
      }
      if (explainer_.consents(other) == Answer::yes && others_would_agree(other) && !visit(other)) return;
    }
  }

  /// The best plan that the action opens, or any that scores above `enough`. Null if the meter refuses.
  const Candidate* best_plan(const Choice& choice, double enough = infinity) {
    Opening& opening = opening_of(choice);
    while (!opening.best || opening.best->rating.score <= enough) {
      if (!opening.is_unrated && explainer_.next_reason(opening.inquiry, choice) != Answer::yes) break;
      Candidate plan = rate(appraiser_, standpoint(choice), opened(choice, explainer_.steps(opening.inquiry.plan)),
                            Detail::for_score);
      opening.is_unrated = shop_.meter.refused();
      if (opening.is_unrated) break;
      if (!opening.best || is_preferred(plan, *opening.best)) opening.best = std::move(plan);
    }
    return opening.best && !shop_.meter.refused() ? &*opening.best : nullptr;
  }

  /// Plans are rated only if another action opens one, and then only until one is better.
  Answer is_in_character(const Choice& choice) {
    Opening& opening = opening_of(choice);
    if (opening.in_character != Answer::unknown) return opening.in_character;
    bool is_outdone = false;
    for_each_opening(choice, [&](const Choice& other) {
      const Candidate* const own = best_plan(choice);
      if (own == nullptr) return false;
      const double enough = own->rating.score + role(choice).temperament.tolerance + score_slack;
      const Candidate* const rival = best_plan(other, enough);
      is_outdone = rival != nullptr && rival->rating.score > enough;
      return !is_outdone;
    });
    if (!shop_.meter.refused()) opening.in_character = is_outdone ? Answer::no : Answer::yes;
    return opening.in_character;
  }

  std::optional<Preference> preference(const Choice& choice) {
    const Candidate* const own = best_plan(choice);
    const Candidate* rival = nullptr;
    for_each_opening(choice, [&](const Choice& other) {
      const Candidate* const plan = best_plan(other);
      if (plan != nullptr && (rival == nullptr || is_preferred(*plan, *rival))) rival = plan;
      return true;
    });
    if (own == nullptr) return {};
    const auto in_full = [&](const Candidate& plan) {
      return name(rate(appraiser_, standpoint(choice), plan.steps, Detail::full));
    };
    Preference result{in_full(*own), {}, role(choice).temperament.tolerance};
    if (rival != nullptr) result.rival = in_full(*rival);
    return shop_.meter.refused() ? std::nullopt : std::optional(std::move(result));
  }

  Appraiser& appraiser_;
  Workshop& shop_;
  Consent* simpler_;
  Explainer<Policy> explainer_;
  absl::node_hash_map<Key, Opening> openings_;
};

}  // namespace intrigue
