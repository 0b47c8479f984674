#include "mind/intentions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace intrigue {
namespace {

constexpr std::uint64_t untouched = no_value.bits();
/// About what a memo entry holds on the heap.
constexpr std::size_t entry_bytes = 160;

bool is_met(const Outcome& outcome, const Outcome& state) {
  return std::ranges::equal(outcome, state,
                            [](auto wanted, auto value) { return wanted == untouched || wanted == value; });
}

bool meets_any(const std::vector<Outcome>& outcomes, const Outcome& state) {
  return std::ranges::any_of(outcomes, [&](const Outcome& outcome) { return is_met(outcome, state); });
}

Outcome changes(const Outcome& before, Outcome after) {
  for (std::size_t at = 0; at < after.size(); ++at) {
    if (after[at] == before[at]) after[at] = untouched;
  }
  return after;
}

void insert(std::vector<Outcome>& outcomes, Outcome outcome) {
  const auto place = std::ranges::lower_bound(outcomes, outcome);
  if (place == outcomes.end() || *place != outcome) outcomes.insert(place, std::move(outcome));
}

}  // namespace

std::vector<const Term*> stakes(const GroundProblem& problem, CharacterId who) {
  std::vector<const Term*> reads;
  absl::flat_hash_map<std::pair<FluentId, MindId>, bool> seen;
  problem.code.for_each_read(problem.utility(who), [&](const Term& read) {
    if (seen.try_emplace(std::pair{read.fluent, read.mind}).second) reads.push_back(&read);
  });
  return reads;
}

std::string name_of_stake(const GroundProblem& problem, const Term& stake) {
  return fluent_name(problem.problem, problem.code, problem.fluents[stake.fluent].key, stake.mind);
}

std::unique_ptr<Commitment> make_commitment(Workshop& shop) { return std::make_unique<IntentionKeeper>(shop); }

IntentionKeeper::IntentionKeeper(Workshop& shop) : shop_(shop) {
  for (std::uint32_t who = 0; who < shop.problem.character_count(); ++who) {
    stakes_.push_back(stakes(shop.problem, id_at<CharacterId>(who)));
  }
  intern(Intentions(stakes_.size()));
}

IntentionsId IntentionKeeper::intern(const Intentions& intentions) {
  const auto [known, is_new] = intention_ids_.try_emplace(intentions);
  if (is_new) {
    known->second = {intentions_.add(&known->second.second), intentions};
    bytes_ += entry_bytes * intentions.size();
  }
  return known->second.first;
}

Answer IntentionKeeper::pass(Moment from, ActionId action, Moment& to, Horizon horizon, Account* account,
                             bool is_done) {
  if (account != nullptr) *account = {};
  horizon.eager = false;
  Intentions intentions = (*this)[from.intentions];
  const auto acts = [&](CharacterId who) {
    return action != no_action && who != shop_.player && shop_.problem.actions[action].needs(who);
  };
  for (std::uint32_t number = 0; number < intentions.size(); ++number) {
    const auto who = id_at<CharacterId>(number);
    if (!acts(who)) continue;
    const Choice choice{shop_.worlds.belief(from.world, who), action, who, horizon};
    const Outcome result = state_of(who, shop_.worlds.belief(to.world, who));
    std::vector<Outcome> kept = fitting(choice, intentions[who], result, account);
    if (shop_.meter.refused()) return Answer::unknown;
    if (kept.empty() && !intentions[who].empty()) {
      if (is_done) {
        kept = fitting(choice, {}, result, nullptr);
      } else {
        if (account != nullptr) {
          account->objection = fmt::format("{} is set on {}, and this is no step toward that.", shop_.problem.name(who),
                                           fmt::join(in_words(who, intentions[who]), " or "));
        }
        return Answer::no;
      }
    }
    // Whoever cannot plan ahead has nothing to keep to.
    if (horizon.reach == 0) kept.clear();
    intentions[who] = std::move(kept);
  }
  for (std::uint32_t number = 0; number < intentions.size() && !shop_.meter.refused(); ++number) {
    const auto who = id_at<CharacterId>(number);
    if (intentions[who].empty()) continue;
    const WorldId before = shop_.worlds.belief(from.world, who);
    const WorldId now = shop_.worlds.belief(to.world, who);
    if (acts(who) || now != before) {
      review({who, now, horizon}, acts(who) ? shop_.worlds.next(before, action) : before, intentions[who], account);
    }
  }
  if (shop_.meter.refused()) return Answer::unknown;
  to.intentions = intern(intentions);
  return Answer::yes;
}

std::vector<Outcome> IntentionKeeper::fitting(const Choice& choice, const std::vector<Outcome>& held,
                                              const Outcome& result, Account* account) {
  const Outcome start = state_of(choice.who, choice.mind);
  std::vector<Outcome> kept;
  for_each_ending(choice, [&](const Ending& ending) {
    if (held.empty()) insert(kept, changes(start, ending.state));
    for (const Outcome& outcome : held) {
      if (!is_met(outcome, ending.state)) continue;
      if (kept.empty() && account != nullptr) account->plans.emplace_back(choice.who, ending.later_steps);
      insert(kept, outcome);
    }
    // One intention that is fulfilled frees them, whatever the others are.
    return !meets_any(kept, result) && (held.empty() || kept.size() < held.size());
  });
  return kept;
}

void IntentionKeeper::review(const Outlook& outlook, WorldId foreseen, std::vector<Outcome>& held, Account* account) {
  const auto [who, mind, horizon] = outlook;
  if (meets_any(held, state_of(who, mind))) return held.clear();
  const auto change_to = [&](std::vector<Outcome> adopted) {
    if (account != nullptr) {
      account->changes.push_back(
          {shop_.problem.name(outlook.who), in_words(outlook.who, held), in_words(outlook.who, adopted)});
    }
    held = std::move(adopted);
  };
  const std::optional<double> within_reach = prospect(outlook, held);
  if (!within_reach) return change_to({});

  const View view{horizon.reach, who};
  if (shop_.worlds.merge(mind, view) == shop_.worlds.merge(foreseen, view)) return;
  const std::optional<Target> target = beyond(who, *within_reach, Way::up, Company::emotional);
  if (!target ||
      shop_.estimator.estimate(shop_.estimator.intern(*target), shop_.worlds.values(mind)).steps > horizon.steps + 1) {
    return;
  }
  if (std::vector<Outcome> better = better_chances(outlook, foreseen, held); !better.empty())
    change_to(std::move(better));
}

std::optional<double> IntentionKeeper::prospect(const Outlook& outlook, const std::vector<Outcome>& held) {
  std::optional<double> utility;
  const auto misses = [&](const Ending& ending) {
    if (meets_any(held, ending.state)) utility = ending.utility;
    return !utility;
  };
  // The plan is usually one that the eager search finds.
  Consent& consent = shop_.consent();
  const bool missed =
      for_each_first_step({outlook.who, outlook.mind, outlook.horizon.eagerly()}, [&](const Choice& choice) {
        if (consent.consents(choice) != Answer::yes) return true;
        const Ending ending = ending_of(choice, consent.expected(choice));
        return !meets_any(held, ending.state) || !others_agree(choice) || misses(ending);
      });
  if (missed) for_each_ending(outlook, misses);
  return utility;
}

std::vector<Outcome> IntentionKeeper::better_chances(const Outlook& outlook, WorldId foreseen,
                                                     const std::vector<Outcome>& held) {
  std::vector<std::pair<double, Outcome>> chances;
  double best_held = -std::numeric_limits<double>::infinity();
  const Outcome start = state_of(outlook.who, outlook.mind);
  for_each_ending(outlook, [&](const Ending& ending) {
    if (meets_any(held, ending.state)) best_held = std::fmax(best_held, ending.utility);
    chances.emplace_back(ending.utility, changes(start, ending.state));
    return true;
  });
  std::vector<Outcome> better;
  for (auto& [utility, outcome] : chances) {
    if (utility > best_held) insert(better, std::move(outcome));
  }
  if (better.empty()) return better;
  for_each_ending(Outlook{outlook.who, foreseen, outlook.horizon}, [&](const Ending& ending) {
    std::erase_if(better, [&](const Outcome& outcome) { return is_met(outcome, ending.state); });
    return !better.empty();
  });
  return better;
}

bool IntentionKeeper::for_each_ending(Choice choice, Visit visit) {
  const Horizon horizon = choice.horizon;
  choice.mind = shop_.worlds.merge(choice.mind, {horizon.reach, choice.who});
  const auto [known, is_new] =
      openings_.try_emplace(std::tuple{choice.mind, choice.action, choice.who, horizon.steps, horizon.reach});
  if (is_new) bytes_ += entry_bytes;
  Opening& opening = known->second;
  for (std::size_t at = 0;; ++at) {
    while (at == opening.endings.size()) {
      std::vector<ActionId> later_steps;
      if (shop_.consent().next_plan(opening.inquiry, choice, later_steps) != Answer::yes) return true;
      Ending ending = ending_of(choice, std::move(later_steps));
      if (std::ranges::count(opening.endings, ending.state, &Ending::state) > 0) continue;
      opening.endings.push_back(std::move(ending));
      bytes_ += entry_bytes;
    }
    if (!visit(opening.endings[at])) return false;
  }
}

bool IntentionKeeper::for_each_ending(const Outlook& outlook, Visit visit) {
  return for_each_first_step(outlook, [&](const Choice& choice) {
    std::optional<bool> is_agreed;
    bool goes_on = true;
    for_each_ending(choice, [&](const Ending& ending) {
      if (!is_agreed) is_agreed = others_agree(choice);
      return *is_agreed && (goes_on = visit(ending));
    });
    return goes_on;
  });
}

bool IntentionKeeper::for_each_first_step(const Outlook& outlook, absl::FunctionRef<bool(const Choice&)> visit) {
  const auto [who, mind, horizon] = outlook;
  if (horizon.reach == 0) return true;
  const auto [begin, end] = shop_.surfaces.moves(shop_.surfaces.of(mind));
  for (std::uint32_t move = begin; move < end && !shop_.meter.refused(); ++move) {
    const Choice choice{mind, shop_.surfaces.action(id_at<MoveId>(move)), who, horizon};
    if (shop_.problem.actions[choice.action].consenting.empty() || !shop_.consent().may_consent(choice) ||
        !may_agree(shop_.consent(), shop_.worlds, mind, choice.action, who, horizon.beside())) {
      continue;
    }
    if (!visit(choice)) return false;
  }
  return true;
}

bool IntentionKeeper::others_agree(const Choice& choice) {
  return agree(shop_.consent(), shop_.worlds, choice.mind, choice.action, choice.who, choice.horizon.beside()) ==
         Answer::yes;
}

IntentionKeeper::Ending IntentionKeeper::ending_of(const Choice& choice, std::vector<ActionId> later_steps) {
  WorldId world = shop_.worlds.next(choice.mind, choice.action);
  for (const ActionId step : later_steps) world = shop_.worlds.next(world, step);
  return {state_of(choice.who, world), shop_.worlds.utility(world, choice.who), std::move(later_steps)};
}

Outcome IntentionKeeper::state_of(CharacterId who, WorldId mind) {
  Outcome state;
  state.reserve(stakes_[who].size());
  for (const Term* stake : stakes_[who]) {
    state.push_back(shop_.problem.fluents[stake->fluent].decode(shop_.worlds.reader(mind).code_of(*stake)).bits());
  }
  return state;
}

std::vector<std::string> IntentionKeeper::in_words(CharacterId who, const std::vector<Outcome>& outcomes) const {
  std::vector<std::string> texts;
  for (const Outcome& outcome : outcomes) {
    std::vector<std::string> facts;
    for (std::size_t at = 0; at < outcome.size(); ++at) {
      if (outcome[at] == untouched) continue;
      facts.push_back(to_string(Fact{name_of_stake(shop_.problem, *stakes_[who][at]),
                                     to_string(shop_.problem.problem, Value::from_bits(outcome[at]))}));
    }
    texts.push_back(fmt::to_string(fmt::join(facts, " and ")));
  }
  return texts;
}

}  // namespace intrigue
