#include "mind/expectations.hpp"

#include <algorithm>

namespace intrigue {
namespace {

/// Four numbers below 256.
std::uint32_t packed(std::uint32_t a, std::uint32_t b, std::uint32_t c, bool d) {
  return a << 24U | b << 16U | c << 8U | (d ? 1U : 0U);
}

}  // namespace

bool Expectations::is_threatened(CharacterId who) {
  std::optional<bool>& known = threatened_[who];
  for (std::size_t number = 0; !known && number < shop_.problem.actions.size(); ++number) {
    const auto id = id_at<ActionId>(number);
    const Action& action = shop_.problem.actions[id];
    if (!action.consenting.empty() && !action.needs(who) && shop_.estimator.causes().may_lose(who, id)) known = true;
  }
  known = known.value_or(false);
  return *known;
}

Expectations::ProspectId Expectations::furthest(const Standpoint& from, Way way) {
  const Horizon horizon = from.horizon;
  if (horizon.outlook == 0 || (way == Way::down && !is_threatened(from.who))) return no_prospect;
  const std::tuple key{shop_.worlds.merge(from.world, {horizon.reach, from.who}), from.who,
                       packed(horizon.reach, horizon.outlook, 0, way == Way::up)};
  if (const auto known = furthest_.find(key); known != furthest_.end()) return known->second;
  ProspectId best = no_prospect;
  double passed = shop_.worlds.utility(from.world, from.who);
  while (const std::optional<Target> target = beyond(from.who, passed, way, horizon.company())) {
    const ProspectId further = shortest(from, *target, false, horizon.outlook);
    if (further == no_prospect) break;
    best = further;
    passed = utility(best);
  }
  if (!shop_.meter.refused()) furthest_.emplace(key, best);
  return best;
}

Expectations::ProspectId Expectations::ending_at(const Standpoint& from, double utility) {
  const Way way = utility > shop_.worlds.utility(from.world, from.who) ? Way::up : Way::down;
  if (way == Way::down && !is_threatened(from.who)) return no_prospect;
  return shortest(from, {from.who, utility, from.horizon.company(), way}, true, from.horizon.outlook);
}

std::optional<std::uint32_t> Expectations::distance(const Standpoint& from, double utility, std::uint32_t most) {
  if (shop_.worlds.utility(from.world, from.who) >= utility) return 0;
  if (std::isnan(utility)) return {};
  const ProspectId plan = shortest(from, {from.who, utility, from.horizon.company()}, false, most);
  return plan == no_prospect ? std::nullopt : std::optional(static_cast<std::uint32_t>(steps(plan).size()));
}

std::vector<ActionId> Expectations::steps(ProspectId prospect) const {
  std::vector<ActionId> actions;
  for (; prospect != no_prospect; prospect = searches_[prospect].rest) actions.push_back(searches_[prospect].action);
  return actions;
}

Expectations::ProspectId Expectations::shortest(const Standpoint& from, const Target& target, bool exact,
                                                std::uint32_t most) {
  most = std::min(most, from.horizon.outlook);
  if (most == 0) return no_prospect;
  const Question question{shop_.estimator.intern(target), exact, from.horizon.reach};
  const std::uint32_t least = shop_.estimator.estimate(question.target, shop_.worlds.values(from.world)).steps;
  for (std::uint32_t length = std::max(least, 1U); length <= most && !shop_.meter.refused(); ++length) {
    const ProspectId plan = find(question, from.world, from.horizon.outlook, length);
    if (plan != no_prospect) return plan;
  }
  return no_prospect;
}

Expectations::ProspectId Expectations::find(const Question& question, WorldId world, std::uint32_t budget,
                                            std::uint32_t length) {
  const Target target = shop_.estimator[question.target];
  world = shop_.worlds.merge(world, {question.reach, target.who});
  const auto [known, is_new] = search_ids_.try_emplace(
      std::tuple{world, question.target, packed(question.reach, budget, length, question.exact)});
  if (is_new) known->second = searches_.add({});
  const ProspectId id = known->second;
  Search search = searches_[id];
  if (search.answer == Answer::unknown && shop_.meter.may_work()) {
    const SurfaceId surface = shop_.surfaces.of(world);
    const Estimate estimate = shop_.estimator.estimate(question.target, shop_.surfaces.values(surface));
    const auto [begin, end] = shop_.surfaces.moves(surface);
    for (; begin + search.cursor < end; ++search.cursor) {
      const auto move = id_at<MoveId>(begin + search.cursor);
      const ActionId action = shop_.surfaces.action(move);
      if (estimate.after(action) >= length || !shop_.estimator.allows(target, action)) continue;
      try_step(question, world, move, budget, length, search);
      if (search.answer == Answer::yes || shop_.meter.refused()) break;
    }
    if (begin + search.cursor == end) search.answer = Answer::no;
    if (search.answer != Answer::unknown) shop_.meter.tick();
    searches_[id] = search;
  }
  return search.answer == Answer::yes ? id : no_prospect;
}

void Expectations::try_step(const Question& question, WorldId world, MoveId move, std::uint32_t budget,
                            std::uint32_t length, Search& search) {
  const Target target = shop_.estimator[question.target];
  const ActionId action = shop_.surfaces.action(move);
  const bool is_own = shop_.problem.actions[action].needs(target.who);
  const bool may_end = target.way == Way::up || (!is_own && shop_.estimator.causes().may_lose(target.who, action));
  if (length == 1 && !may_end) return;

  Consent& plain = *shop_.plain;
  const Choice own{world, action, target.who, Horizon::of(budget - 1, question.reach)};
  const Horizon inner = Horizon::of(budget - 1, question.reach - 1);
  if ((is_own && !plain.may_consent(own)) || !may_agree(plain, shop_.worlds, world, action, target.who, inner)) return;
  const auto is_explained = [&] {
    return agree(plain, shop_.worlds, world, action, target.who, inner) == Answer::yes &&
           (!is_own || plain.consents(own) == Answer::yes);
  };

  const SurfaceId before = shop_.surfaces.of(world);
  const SurfaceId after = shop_.surfaces.after(before, move);
  const double utility = shop_.surfaces.utility(after, target.who);
  const bool is_beyond = target.way == Way::up ? utility > target.bound : utility < target.bound;
  if (may_end && (utility == target.bound || (is_beyond && !question.exact)) &&
      (target.way == Way::up || utility < shop_.surfaces.utility(before, target.who))) {
    if (is_explained()) search = {search.cursor, Answer::yes, action, no_prospect, utility};
    return;
  }
  if (length == 1 || shop_.estimator.estimate(question.target, shop_.surfaces.values(after)).steps >= length) return;
  // As in the explainer, a last step is cheaper to look for than a reason is.
  if (length > 2 && !is_explained()) return;
  const ProspectId rest = find(question, shop_.worlds.next(world, action), budget - 1, length - 1);
  if (rest != no_prospect && is_explained())
    search = {search.cursor, Answer::yes, action, rest, searches_[rest].utility};
}

void Expectations::forget() {
  searches_ = decltype(searches_)();
  search_ids_ = {};
  furthest_ = {};
}

}  // namespace intrigue
