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

#include "intrigue/search/horizon.hpp"
#include "intrigue/search/reasons.hpp"

namespace intrigue {

enum class PlanId : std::uint32_t {};
inline constexpr PlanId no_plan{UINT32_MAX};

template <Reasons Policy>
class Explainer {
 public:
  struct Reason {
    Answer answer = Answer::no;
    /// What is expected after the action; `no_plan` if it pays off at once.
    PlanId plan = no_plan;
  };
  struct PlanStep {
    typename Policy::Gain gain;
    ActionId action;
    PlanId rest;
    PlanId next_in_list = no_plan;
    std::uint32_t length;
  };
  enum class ListId : std::uint32_t {};

  Explainer(Worlds& worlds, Surfaces& surfaces, Meter& meter, Policy policy)
      : worlds_(worlds), surfaces_(surfaces), meter_(meter), policy_(std::move(policy)) {}

  /// Why `who`, who believes in `mind`, would consent to `action`.
  Reason explain(WorldId mind, ActionId action, CharacterId who, Horizon horizon) {
    const Prospect prospect = prospect_of(mind, action, who, horizon);
    if (prospect.answer != Answer::unknown) return {prospect.answer};

    mind = worlds_.merge(mind, {horizon.reach, who});
    const Reason quick = inquire(mind, action, who, prospect, horizon.eagerly());
    return quick.answer != Answer::no || horizon.eager ? quick : inquire(mind, action, who, prospect, horizon);
  }

  /// Whether every consenter but `owner` has a reason for `action`, by their beliefs in `world`.
  Answer agree(WorldId world, ActionId action, CharacterId owner, Horizon horizon) {
    if (!may_agree(world, action, owner, horizon)) return Answer::no;
    for (const CharacterId who : worlds_.problem().actions[action].consenting) {
      if (who == owner) continue;
      const Answer answer = explain(worlds_.belief(world, who), action, who, horizon).answer;
      if (answer != Answer::yes) return answer;
    }
    return Answer::yes;
  }

  /// The part of `explain` that needs no search. What fails here fails with any narrower horizon too.
  bool may_explain(WorldId mind, ActionId action, CharacterId who, Horizon horizon) {
    return prospect_of(mind, action, who, horizon).answer != Answer::no;
  }
  bool may_agree(WorldId world, ActionId action, CharacterId owner, Horizon horizon) {
    return std::ranges::all_of(worlds_.problem().actions[action].consenting, [&](CharacterId who) {
      return who == owner || may_explain(worlds_.belief(world, who), action, who, horizon);
    });
  }

  /// All the minimal plans of exactly `length` steps from `mind`. Read them with `follow`. An eager list needs the
  /// world that `mind` is one step on from.
  ListId plans(WorldId mind, CharacterId who, AimId aim, std::uint32_t length, Horizon horizon,
               WorldId lead = no_world) {
    // Where others must gain at once, the steps to spare change nothing.
    if (horizon.reach == 1) horizon.steps = length;
    if (!horizon.eager) mind = worlds_.merge(mind, {horizon.reach, who});
    const auto [known, is_new] = list_ids_.try_emplace(key_of(mind, aim, length, horizon));
    if (is_new) {
      known->second = lists_.add({.mind = mind,
                                  .lead = horizon.eager ? lead : no_world,
                                  .who = who,
                                  .aim = aim,
                                  .length = static_cast<std::uint8_t>(length),
                                  .steps = static_cast<std::uint8_t>(horizon.steps),
                                  .reach = static_cast<std::uint8_t>(horizon.reach)});
    }
    return known->second;
  }

  /// The plan after `previous` in the list, or the first. `no_plan` at the end, or if the meter refuses.
  PlanId follow(ListId list, PlanId previous) {
    const PlanId known = previous == no_plan ? lists_[list].first : plans_[previous].next_in_list;
    return known != no_plan || lists_[list].complete || !meter_.may_work() ? known : extend(list);
  }

  [[nodiscard]] const PlanStep& operator[](PlanId plan) const { return plans_[plan]; }
  Policy& policy() { return policy_; }

  /// Empties the memos, which changes no answer. Every `PlanId` and `ListId` lapses.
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
  using Key = std::pair<std::uint64_t, std::uint64_t>;
  using Steps = absl::InlinedVector<ActionId, 12>;
  /// Shorter plans have too few subsequences to be worth remembering.
  static constexpr std::uint32_t least_remembered_length = 7;

  /// What the surface alone says about a reason.
  struct Prospect {
    Answer answer = Answer::no;
    AimId aim = no_aim;
    std::uint32_t least_steps = 0;
  };
  /// How far the search for one reason has come.
  struct Inquiry {
    PlanId plan = no_plan;  ///< The reason, or the last plan that was defeated.
    std::uint32_t length = 0;
    Answer answer = Answer::unknown;
  };
  struct List {
    WorldId mind;
    /// The world one step before, if the list is eager.
    WorldId lead;
    CharacterId who;
    AimId aim;
    PlanId first = no_plan;
    PlanId last = no_plan;
    /// The move being tried, the list of the plans that can follow it, and the last of those that was read.
    std::uint32_t cursor = 0;
    ListId tails = no_list;
    PlanId tail = no_plan;
    std::uint8_t length;
    std::uint8_t steps;
    std::uint8_t reach;
    bool complete = false;
  };
  static constexpr ListId no_list{UINT32_MAX};

  static Key key_of(WorldId mind, AimId aim, std::uint32_t detail, Horizon horizon) {
    return {std::uint64_t{index(mind)} << 32U | index(aim),
            std::uint64_t{detail} << 32U | horizon.steps << 16U | horizon.reach << 1U | (horizon.eager ? 1U : 0U)};
  }

  Prospect prospect_of(WorldId mind, ActionId action, CharacterId who, Horizon horizon) {
    const SurfaceId before = surfaces_.of(mind);
    if (!surfaces_.possible(before, action)) return {};
    AimId aim = horizon.reach == 0 ? no_aim : policy_.aim(who, before, horizon.company());
    // One estimate often serves to refuse many actions.
    if (aim != no_aim && policy_.allows(aim, action) && policy_.estimate(aim, before).after(action) > horizon.steps) {
      return {};
    }
    const SurfaceId after = surfaces_.attempt(before, action);
    if (policy_.pays_off(who, before, after)) return {Answer::yes};
    if (aim == no_aim || !policy_.may_matter(action)) return {};
    aim = policy_.passing(aim, after, horizon.company());
    if (aim == no_aim) return {};
    const std::uint32_t least_steps = std::max(policy_.estimate(aim, after).steps, 1U);
    return {least_steps > horizon.steps ? Answer::no : Answer::unknown, aim, least_steps};
  }

  Reason inquire(WorldId mind, ActionId action, CharacterId who, const Prospect& prospect, Horizon horizon) {
    const Key key = key_of(mind, prospect.aim, index(action), horizon);
    const auto known = inquiries_.find(key);
    Inquiry inquiry = known != inquiries_.end() ? known->second : Inquiry{.length = prospect.least_steps};
    if (inquiry.answer != Answer::unknown) return {inquiry.answer, inquiry.plan};
    if (!meter_.may_work()) return {Answer::unknown};
    pursue(inquiry, mind, action, who, prospect.aim, horizon);
    inquiries_.insert_or_assign(key, inquiry);
    return {inquiry.answer, inquiry.plan};
  }

  void pursue(Inquiry& inquiry, WorldId mind, ActionId action, CharacterId who, AimId aim, Horizon horizon) {
    const WorldId after = worlds_.next(mind, action);
    const bool changes = horizon.eager || worlds_.merge(after, {horizon.reach, who}) != mind;
    for (; changes && inquiry.length <= horizon.steps; ++inquiry.length, inquiry.plan = no_plan) {
      const ListId list = plans(after, who, aim, inquiry.length, horizon, mind);
      for (PlanId plan = follow(list, inquiry.plan); plan != no_plan; plan = follow(list, plan)) {
        const Answer needless = can_do_without(mind, plan, who, horizon);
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

  /// Finds the list's next plan.
  PlanId extend(ListId id) {
    List list = lists_[id];
    const PlanId before = list.last;
    const SurfaceId surface = surfaces_.of(list.mind);
    const Surfaces::Moves moves = surfaces_.moves(surface);
    const Estimate estimate = policy_.estimate(list.aim, surface);
    const bool is_exact = list.lead == no_world;
    const bool has_advanced = is_exact || estimate.steps < policy_.estimate(list.aim, surfaces_.of(list.lead)).steps ||
                              policy_.pays_off(list.who, surfaces_.of(list.lead), surface);
    for (; moves.begin + list.cursor < moves.end; ++list.cursor, list.tails = no_list, list.tail = no_plan) {
      const auto move = id_at<MoveId>(moves.begin + list.cursor);
      const ActionId action = surfaces_.action(move);
      if (list.tails == no_list) {
        if (estimate.after(action) >= list.length || !policy_.allows(list.aim, action)) continue;
        if (!is_exact && !leads_to(list, action) && !(has_advanced && is_promising(list, estimate, action))) continue;
        if (list.length == 1) {
          try_last_step(list, action, surfaces_.after(surface, move));
          if (list.last != before) ++list.cursor;
        } else {
          list.tails = tails_after(list, action, surfaces_.after(surface, move));
        }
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
    return estimate.after(action) < estimate.steps ||
           std::ranges::count(worlds_.problem().actions[action].consenting, list.who) > 0;
  }

  void try_last_step(List& list, ActionId action, SurfaceId after) {
    const auto gain = policy_.success(list.aim, after);
    if (gain && agree(list.mind, action, list.who, horizon_of(list).inner()) == Answer::yes) {
      append(list, {.gain = *gain, .action = action, .rest = no_plan, .length = 1});
    }
  }

  ListId tails_after(const List& list, ActionId action, SurfaceId after) {
    const Horizon horizon = horizon_of(list);
    const AimId aim = policy_.passing(list.aim, after, horizon.later().company());
    if (aim == no_aim || policy_.estimate(aim, after).steps >= list.length) return no_list;
    // A tail of one step is cheaper to find than another's reason is, so there the reason waits for `try_tails`.
    if (list.length == 2 ? !may_agree(list.mind, action, list.who, horizon.inner())
                         : agree(list.mind, action, list.who, horizon.inner()) != Answer::yes) {
      return no_list;
    }
    const WorldId next = worlds_.next(list.mind, action);
    return plans(next, list.who, aim, list.length - 1U, horizon.later(), list.mind);
  }

  /// Reads on until a tail is found that needs `action`. Subsequences that keep it fail, as the tail is minimal.
  void try_tails(List& list, ActionId action) {
    for (PlanId tail = follow(list.tails, list.tail); tail != no_plan; tail = follow(list.tails, tail)) {
      const Answer needless = can_do_without(list.mind, tail, list.who, horizon_of(list));
      if (needless == Answer::unknown) return;
      if (needless == Answer::no && agree(list.mind, action, list.who, horizon_of(list).inner()) != Answer::yes) return;
      list.tail = tail;
      if (needless == Answer::no) {
        return append(list, {.gain = plans_[tail].gain, .action = action, .rest = tail, .length = list.length});
      }
      meter_.tick();
    }
  }

  static Horizon horizon_of(const List& list) { return {list.steps, list.reach, list.lead != no_world}; }

  void append(List& list, const PlanStep& step) {
    const PlanId plan = plans_.add(step);
    (list.last == no_plan ? list.first : plans_[list.last].next_in_list) = plan;
    list.last = plan;
  }

  /// Whether some subsequence of `plan`, or all of it, does as well when run straight from `mind`.
  Answer can_do_without(WorldId mind, PlanId plan, CharacterId who, Horizon horizon) {
    Steps kept;
    bool defeated = false;
    for_each_shortcut(surfaces_.of(mind), plan, who, kept, [&] {
      defeated = all_agree(mind, kept, who, horizon.eagerly(false));
      return defeated || meter_.refused();
    });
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
      if (policy_.does_as_well(who, after, step.gain)) {
        walk = stop() ? Walk::stopped : Walk::fruitful;
      } else if (step.rest != no_plan) {
        walk = std::max(walk, for_each_shortcut(after, step.rest, who, kept, stop));
      }
      kept.pop_back();
    }
    if (remembered && walk == Walk::barren) dead_ends_.emplace(surface, plan);
    return walk;
  }

  bool all_agree(WorldId mind, std::span<const ActionId> steps, CharacterId owner, Horizon horizon) {
    const auto is_solo = [&](ActionId action) {
      const auto& consenting = worlds_.problem().actions[action].consenting;
      return consenting.size() == 1 && consenting[0] == owner;
    };
    while (!steps.empty() && is_solo(steps.back())) steps = steps.first(steps.size() - 1);
    for (std::size_t at = 0; at < steps.size(); ++at, horizon = horizon.later()) {
      if (at > 0) mind = worlds_.next(mind, steps[at - 1]);
      if (agree(mind, steps[at], owner, horizon.inner()) != Answer::yes) return false;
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
