// search/explainer.hpp: finds a character's reason for an action, and the reasons that they expect of others.
//
// The tail of a minimal plan is a minimal plan, so the minimal plans of one length from one world form a list that is
// made from the lists of the worlds one step on. Each list is memoised, and grows only as far as it is read.
//
// Most plans are chains, in which a step that brings the end no nearer opens the way for the next. These are few, so an
// *eager* search tries them first. Only if that fails are all plans tried.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "intrigue/search/consent.hpp"
#include "intrigue/search/reasons.hpp"

namespace intrigue {

template <Reasons Policy>
class Explainer {
 public:
  Explainer(Worlds& worlds, Surfaces& surfaces, Meter& meter, Policy policy)
      : worlds_(worlds), surfaces_(surfaces), meter_(meter), policy_(std::move(policy)) {}

  /// A reason for the step, if there is one.
  Inquiry explain(Choice choice) {
    const Prospect prospect = prospect_of(choice, true);
    if (is_refused()) return {};
    if (prospect.answer != Answer::unknown) return {.answer = prospect.answer};

    choice.mind = worlds_.merge(choice.mind, {choice.horizon.reach, choice.who});
    // Where the policy judges whole plans, its estimates are too weak to tell which steps help.
    if constexpr (!judges_plans) {
      const Inquiry quick = inquire({choice.mind, choice.action, choice.who, choice.horizon.eagerly()}, prospect);
      if (quick.answer != Answer::no) return quick;
    }
    return choice.horizon.eager ? Inquiry{.answer = Answer::no} : inquire(choice, prospect);
  }

  /// Moves `inquiry` on to the next of all the minimal plans that the step opens. The horizon must not be eager.
  Answer next_reason(Inquiry& inquiry, Choice choice) {
    if (inquiry.answer == Answer::no) return Answer::no;
    const bool is_first = inquiry.length == 0;
    const Prospect prospect = prospect_of(choice, is_first);
    if (is_refused()) return Answer::unknown;
    inquiry.length = std::max({inquiry.length, prospect.least_steps, 1U});
    inquiry.answer = prospect.answer;
    if (prospect.answer == Answer::unknown && meter_.may_work()) {
      choice.mind = worlds_.merge(choice.mind, {choice.horizon.reach, choice.who});
      pursue(inquiry, choice, prospect);
    }
    return inquiry.answer;
  }

  Answer consents(const Choice& choice) { return explain(choice).answer; }
  bool may_consent(const Choice& choice) { return prospect_of(choice, true).answer != Answer::no; }

  [[nodiscard]] std::vector<ActionId> steps(PlanId plan) const {
    std::vector<ActionId> actions;
    for (; plan != no_plan; plan = plans_[plan].rest) actions.push_back(plans_[plan].action);
    return actions;
  }
  Policy& policy() { return policy_; }
  [[nodiscard]] const Policy& policy() const { return policy_; }

  /// Empties the memos, which changes no answer. Every `Inquiry` lapses.
  void forget() {
    inquiries_ = {};
    list_ids_ = {};
    dead_ends_ = {};
    lists_ = decltype(lists_)();
    plans_ = decltype(plans_)();
  }
  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(inquiries_) + bytes_of(list_ids_) + bytes_of(lists_) + bytes_of(plans_) + bytes_of(dead_ends_);
  }

 private:
  using Gain = typename Policy::Gain;
  using Key = std::pair<std::uint64_t, std::uint64_t>;
  using Steps = absl::InlinedVector<ActionId, 12>;
  enum class ListId : std::uint32_t {};
  static constexpr ListId no_list{UINT32_MAX};
  /// Shorter plans have too few subsequences to be worth remembering.
  static constexpr std::uint32_t least_remembered_length = 7;
  static constexpr bool judges_plans = requires { &Policy::matches; };

  /// What is known of a reason before any plan is tried.
  struct Prospect {
    Answer answer = Answer::no;
    /// Before the action, and after it.
    AimId first_aim = no_aim;
    AimId aim = no_aim;
    std::uint32_t least_steps = 0;
  };
  struct PlanStep {
    Gain gain;
    ActionId action;
    PlanId rest;
    PlanId next_in_list = no_plan;
    std::uint32_t length;
  };
  /// Where a plan starts, and whose it is.
  struct Start {
    WorldId mind;
    CharacterId who;
    AimId aim;
  };
  struct List : Start {
    /// The world one step before, if the list is eager.
    WorldId lead;
    std::uint8_t length;
    std::uint8_t steps;
    std::uint8_t reach;
    std::uint8_t outlook;
    PlanId first = no_plan;
    PlanId last = no_plan;
    /// The move being tried, the list of the plans that can follow it, and the last of those that was read.
    std::uint32_t cursor = 0;
    ListId tails = no_list;
    PlanId tail = no_plan;
    bool complete = false;

    [[nodiscard]] Horizon horizon() const { return {steps, reach, outlook, lead != no_world}; }
  };

  static Key key_of(WorldId mind, AimId aim, std::uint32_t detail, Horizon horizon) {
    return {std::uint64_t{index(mind)} << 32U | index(aim), std::uint64_t{detail} << 32U | horizon.steps << 24U |
                                                                horizon.reach << 16U | horizon.outlook << 8U |
                                                                (horizon.eager ? 1U : 0U)};
  }

  /// Whether the policy was stopped.
  [[nodiscard]] bool is_refused() const { return judges_plans && meter_.refused(); }

  auto& judge() {
    if constexpr (requires { policy_.judge(); }) {
      return policy_.judge();
    } else {
      return *this;
    }
  }
  bool others_agree(const List& list, ActionId action) {
    return agree(judge(), worlds_, list.mind, action, list.who, list.horizon().inner()) == Answer::yes;
  }

  /// Unless `at_once`, only the plans with more steps count.
  Prospect prospect_of(const Choice& choice, bool at_once) {
    const auto [mind, action, who, horizon] = choice;
    const SurfaceId before = surfaces_.of(mind);
    if (!surfaces_.possible(before, action)) return {};
    const AimId first = horizon.reach == 0 ? no_aim : policy_.aim(who, mind, horizon);
    // One estimate often serves to refuse many actions.
    if (first != no_aim && policy_.allows(first, action) &&
        policy_.estimate(first, before).after(action) > horizon.steps) {
      return {};
    }
    const Stride stride{mind, action, surfaces_.attempt(before, action)};
    if (at_once && policy_.pays_off(who, stride, horizon)) return {Answer::yes};
    if (first == no_aim || horizon.steps == 0 || !policy_.may_matter(action)) return {};
    const AimId aim = policy_.passing(first, stride, horizon);
    if (aim == no_aim) return {};
    const std::uint32_t least_steps = std::max(policy_.estimate(aim, stride.after).steps, 1U);
    return {least_steps > horizon.steps ? Answer::no : Answer::unknown, first, aim, least_steps};
  }

  Inquiry inquire(const Choice& choice, const Prospect& prospect) {
    const Key key = key_of(choice.mind, prospect.aim, index(choice.action), choice.horizon);
    const auto known = inquiries_.find(key);
    Inquiry inquiry = known != inquiries_.end() ? known->second : Inquiry{.length = prospect.least_steps};
    if (inquiry.answer != Answer::unknown || !meter_.may_work()) return inquiry;
    pursue(inquiry, choice, prospect);
    inquiries_.insert_or_assign(key, inquiry);
    return inquiry;
  }

  void pursue(Inquiry& inquiry, const Choice& choice, const Prospect& prospect) {
    const auto [mind, action, who, horizon] = choice;
    const WorldId after = worlds_.next(mind, action);
    const bool changes = horizon.eager || worlds_.merge(after, {horizon.reach, who}) != mind;
    for (; changes && inquiry.length <= horizon.steps; ++inquiry.length, inquiry.plan = no_plan) {
      const ListId list = plans({after, who, prospect.aim}, inquiry.length, horizon, mind);
      for (PlanId plan = follow(list, inquiry.plan); plan != no_plan; plan = follow(list, plan)) {
        const Answer needless = can_do_without({mind, who, prospect.first_aim}, plan, horizon);
        if (needless == Answer::unknown) return;
        inquiry.plan = plan;
        if (needless == Answer::no) return conclude(inquiry, Answer::yes);
        meter_.tick();
      }
      if (meter_.refused()) return;
    }
    conclude(inquiry, Answer::no);
  }

  void conclude(Inquiry& inquiry, Answer answer) {
    inquiry.answer = answer;
    meter_.count_explanation();
    meter_.tick();
  }

  /// All the minimal plans of exactly `length` steps from a world that is one step on from `lead`.
  ListId plans(Start start, std::uint32_t length, Horizon horizon, WorldId lead) {
    // Where others must gain at once, the steps to spare change nothing.
    if (horizon.reach == 1) horizon.steps = length;
    if (!horizon.eager) start.mind = worlds_.merge(start.mind, {horizon.reach, start.who});
    const auto [known, is_new] = list_ids_.try_emplace(key_of(start.mind, start.aim, length, horizon));
    if (is_new) {
      const auto small = [](std::uint32_t number) { return static_cast<std::uint8_t>(number); };
      known->second = lists_.add({start, horizon.eager ? lead : no_world, small(length), small(horizon.steps),
                                  small(horizon.reach), small(horizon.outlook)});
    }
    return known->second;
  }

  /// The plan after `previous` in the list, or the first. `no_plan` at the end, or if the meter refuses.
  PlanId follow(ListId list, PlanId previous) {
    const PlanId known = previous == no_plan ? lists_[list].first : plans_[previous].next_in_list;
    return known != no_plan || lists_[list].complete || !meter_.may_work() ? known : extend(list);
  }

  /// Finds the list's next plan.
  PlanId extend(ListId id) {
    List list = lists_[id];
    const PlanId before = list.last;
    const SurfaceId surface = surfaces_.of(list.mind);
    const Surfaces::Moves moves = surfaces_.moves(surface);
    const Estimate estimate = policy_.estimate(list.aim, surface);
    const bool is_exact = list.lead == no_world;
    // An estimate of 0 says nothing about the step.
    const bool has_advanced =
        is_exact || estimate.steps < std::max(policy_.estimate(list.aim, surfaces_.of(list.lead)).steps, 1U) ||
        surfaces_.utility(surface, list.who) > surfaces_.utility(surfaces_.of(list.lead), list.who);
    for (; moves.begin + list.cursor < moves.end; ++list.cursor, list.tails = no_list, list.tail = no_plan) {
      const auto move = id_at<MoveId>(moves.begin + list.cursor);
      const ActionId action = surfaces_.action(move);
      if (list.tails == no_list) {
        if (estimate.after(action) >= list.length || !policy_.allows(list.aim, action)) continue;
        if (!is_exact && !leads_to(list, action) && !(has_advanced && is_promising(list, estimate, action))) continue;
        if (!meter_.may_go_on()) break;
        if (!policy_.is_costly(list.aim) || others_agree(list, action)) {
          try_step(list, {list.mind, action, surfaces_.after(surface, move)});
        }
        if (list.last != before) ++list.cursor;
      }
      if (list.tails != no_list) try_tails(list, action);
      if (list.last != before || meter_.refused()) break;
    }
    const bool found = list.last != before;
    list.complete = !found && !meter_.refused();
    if (found || list.complete) meter_.tick();
    lists_[id] = list;
    return found ? list.last : no_plan;
  }

  /// Whether the step before made the action possible, or changed the mind of another who must consent to it.
  bool leads_to(const List& list, ActionId action) {
    return !worlds_.possible(list.lead, action) ||
           std::ranges::any_of(worlds_.problem().actions[action].consenting, [&](CharacterId other) {
             return other != list.who && worlds_.values(worlds_.belief(list.lead, other)) !=
                                             worlds_.values(worlds_.belief(list.mind, other));
           });
  }
  bool is_promising(const List& list, const Estimate& estimate, ActionId action) {
    return estimate.after(action) < estimate.steps || worlds_.problem().actions[action].needs(list.who);
  }

  /// Appends the step if it is a whole plan, or else finds the list of those that can follow it.
  void try_step(List& list, const Stride& stride) {
    const Horizon horizon = list.horizon();
    if (list.length == 1) {
      const std::optional<Gain> gain = policy_.success(list.aim, stride, horizon);
      if (gain && !is_matched(list, {}, *gain, horizon) && !is_refused() && others_agree(list, stride.action)) {
        append(list, {.gain = *gain, .action = stride.action, .rest = no_plan, .length = 1});
      }
      return;
    }
    const AimId aim = policy_.passing(list.aim, stride, horizon.later());
    if (aim == no_aim || is_refused() || policy_.estimate(aim, stride.after).steps >= list.length) return;
    // A tail of one step is cheaper to find than another's reason is, so there the reason waits for `try_tails`.
    if (list.length == 2 && !judges_plans
            ? may_agree(judge(), worlds_, list.mind, stride.action, list.who, horizon.inner())
            : others_agree(list, stride.action)) {
      const WorldId next = worlds_.next(list.mind, stride.action);
      list.tails = plans({next, list.who, aim}, list.length - 1U, horizon.later(), list.mind);
    }
  }

  /// Reads on until a tail is found that needs `action`. Subsequences that keep it fail, as the tail is minimal.
  void try_tails(List& list, ActionId action) {
    for (PlanId tail = follow(list.tails, list.tail); tail != no_plan; tail = follow(list.tails, tail)) {
      const Answer needless = can_do_without(list, tail, list.horizon());
      if (needless == Answer::unknown || (needless == Answer::no && !others_agree(list, action))) return;
      list.tail = tail;
      if (needless == Answer::no) {
        return append(list, {.gain = plans_[tail].gain, .action = action, .rest = tail, .length = list.length});
      }
      meter_.tick();
    }
  }

  void append(List& list, const PlanStep& step) {
    const PlanId plan = plans_.add(step);
    (list.last == no_plan ? list.first : plans_[list.last].next_in_list) = plan;
    list.last = plan;
  }

  /// Whether these steps, which `does_as_well` has picked if there are any, defeat a plan with that gain.
  bool is_matched(const Start& start, std::span<const ActionId> kept, Gain gain, Horizon horizon) {
    if constexpr (judges_plans) {
      return policy_.matches(start.aim, start.mind, kept, gain, horizon) && !meter_.refused();
    } else {
      return !kept.empty();
    }
  }

  /// Whether some subsequence of `plan`, or all of it, does as well when run straight from the start.
  Answer can_do_without(const Start& start, PlanId plan, Horizon horizon) {
    const Gain gain = plans_[plan].gain;
    Steps kept;
    bool defeated = false;
    const auto try_kept = [&] {
      defeated = is_matched(start, kept, gain, horizon) && all_agree(start, kept, horizon.eagerly(false));
      return defeated || meter_.refused();
    };
    if (!judges_plans || !try_kept()) for_each_shortcut(surfaces_.of(start.mind), plan, start.who, kept, try_kept);
    return defeated ? Answer::yes : meter_.refused() ? Answer::unknown : Answer::no;
  }

  enum class Walk : std::uint8_t { barren, fruitful, stopped };

  /// Calls `stop` with `kept` set to each executable subsequence that does as well, until it returns true.
  template <class Stop>
  Walk for_each_shortcut(SurfaceId surface, PlanId plan, CharacterId who, Steps& kept, const Stop& stop) {
    const bool remembered = plans_[plan].length >= least_remembered_length;
    if (remembered) {
      if (dead_ends_.contains(std::pair{surface, plan})) return Walk::barren;
      meter_.poll();
      if (meter_.halted()) return Walk::stopped;
    }
    Walk walk = Walk::barren;
    for (PlanId at = plan; at != no_plan && walk != Walk::stopped; at = plans_[at].rest) {
      const PlanStep step = plans_[at];
      const SurfaceId after = surfaces_.attempt(surface, step.action);
      if (after == no_surface) continue;
      kept.push_back(step.action);
      const bool picked = policy_.does_as_well(who, after, step.gain);
      if (picked) walk = stop() ? Walk::stopped : Walk::fruitful;
      if ((judges_plans || !picked) && walk != Walk::stopped && step.rest != no_plan) {
        walk = std::max(walk, for_each_shortcut(after, step.rest, who, kept, stop));
      }
      kept.pop_back();
    }
    if (remembered && walk == Walk::barren) dead_ends_.emplace(surface, plan);
    return walk;
  }

  bool all_agree(const Start& start, std::span<const ActionId> kept, Horizon horizon) {
    const auto is_solo = [&](ActionId action) {
      const auto& consenting = worlds_.problem().actions[action].consenting;
      return consenting.size() == 1 && consenting[0] == start.who;
    };
    while (!kept.empty() && is_solo(kept.back())) kept = kept.first(kept.size() - 1);
    WorldId mind = start.mind;
    for (std::size_t at = 0; at < kept.size(); ++at, horizon = horizon.later()) {
      if (at > 0) mind = worlds_.next(mind, kept[at - 1]);
      if (agree(judge(), worlds_, mind, kept[at], start.who, horizon.inner()) != Answer::yes) return false;
    }
    return true;
  }

  Worlds& worlds_;
  Surfaces& surfaces_;
  Meter& meter_;
  Policy policy_;
  absl::flat_hash_map<Key, Inquiry> inquiries_;
  absl::flat_hash_map<Key, ListId> list_ids_;
  IdVector<ListId, List> lists_;
  IdVector<PlanId, PlanStep> plans_;
  absl::flat_hash_set<std::pair<SurfaceId, PlanId>> dead_ends_;
};

}  // namespace intrigue
