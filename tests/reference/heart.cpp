#include "reference/heart.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

namespace intrigue::reference {

const std::string& name_of(const Problem& problem, CharacterId who) { return problem.entities.at(index(who)).name; }

bool Heart::is_plainly_explained(Spot spot, Move move, Viewpoint view, int budget) {
  return remembered(explained_, {spot, move, view, budget}, [&] {
    return plain_.is_explained(chart_->call(move), view.who, chart_->world(spot), budget, view.level);
  });
}

const std::vector<Route>& Heart::expected(Spot spot, Viewpoint view) {
  const auto is_expected = [&](const Route& route, Move move) {
    const Spot here = route.spots.back();
    const int budget = task_.character_limit - static_cast<int>(route.moves.size());
    return std::ranges::all_of(chart_->consenters(move), [&](CharacterId who) {
      return who == view.who ? is_plainly_explained(here, move, view, budget)
                             : is_plainly_explained(chart_->believed(here, who), move, {who, view.level + 1}, budget);
    });
  };
  return remembered(expected_, {spot, view}, [&] {
    const int most_moves = view.level > task_.epistemic_limit ? 0 : task_.character_limit;
    return chart_->continuations({{}, {spot}}, most_moves, is_expected);
  });
}

const Heart::Outlook& Heart::outlook(Spot spot, Viewpoint view) {
  return remembered(outlooks_, {spot, view}, [&] {
    Outlook result{chart_->utility(spot, view.who)};
    for (const Route& plan : expected(spot, view)) {
      const double end = chart_->utility(plan.spots.back(), view.who);
      if (end > result.now) result.up.insert(end);
      if (end < result.now && end < chart_->utility(plan.spots.end()[-2], view.who) &&
          !chart_->needs(plan.moves.back(), view.who)) {
        result.down.insert(end);
      }
    }
    return result;
  });
}

std::vector<Emotion> Heart::emotions(Spot before, Spot after, Viewpoint view) {
  using enum EmotionKind;
  const Outlook& was = outlook(before, view);
  const Outlook& is = outlook(after, view);
  const double span = problem_->temperaments[view.who].span.value_or(1);
  std::vector<Emotion> result;
  const auto feel = [&](EmotionKind kind, bool fires, double intensity, double prospect = 0, std::string toward = {}) {
    if (!fires || !(intensity > 0)) return;
    result.push_back({kind, intensity, std::min(1.0, intensity / span), std::move(toward), {}, prospect});
  };
  const auto is_reached = [&](const std::set<double>& ends) { return std::ranges::count(ends, is.now) > 0; };
  feel(joy, is.now > was.now, is.now - was.now);
  feel(distress, is.now < was.now, was.now - is.now);
  feel(hope, is.best() > is.now, is.best() - is.now, is.best());
  feel(fear, is.worst() < is.now, is.now - is.worst(), is.worst());
  feel(satisfaction, is_reached(was.up), is.now - was.now, is.now);
  feel(fears_confirmed, is_reached(was.down), was.now - is.now, is.now);
  feel(disappointment, is.best() < was.best(), was.best() - std::max(is.best(), was.now), was.best());
  feel(relief, is.worst() > was.worst(), (was.now - was.worst()) - (is.now - is.worst()), was.worst());
  for (const CharacterId other : rules_->characters()) {
    if (other == view.who) continue;
    const double change = chart_->utility(after, other) - chart_->utility(before, other);
    const std::string& name = name_of(*problem_, other);
    feel(happy_for, is.now >= was.now, change, 0, name);
    feel(resentment, is.now < was.now, change, 0, name);
    feel(gloating, is.now >= was.now, -change, 0, name);
    feel(pity, is.now < was.now, -change, 0, name);
  }
  std::ranges::stable_sort(result, {}, &Emotion::kind);
  return result;
}

double Heart::distance(Spot spot, double utility, Viewpoint view) {
  double fewest = std::numeric_limits<double>::infinity();
  for (const Route& plan : expected(spot, view)) {
    if (chart_->utility(plan.spots.back(), view.who) >= utility) {
      fewest = std::min(fewest, static_cast<double>(plan.moves.size()));
    }
  }
  return fewest;
}

bool Heart::has_bystander(Move move) const {
  return std::ranges::any_of(rules_->characters(), [&](CharacterId who) {
    const Value entity = Value::entity(id_at<EntityId>(index(who)));
    return std::ranges::count(chart_->call(move).arguments, entity) > 0 && !chart_->needs(move, who);
  });
}

Features Heart::features(const Route& plan, Viewpoint view) {
  const double goal = chart_->utility(plan.spots.back(), view.who);
  double satisfaction = 0, fear = 0, own = 0, shared = 0, imposed = 0, happy_for = 0, gloating = 0, relief = 0;
  double changes = 0;
  for (std::size_t i = 0; i < plan.moves.size(); ++i) {
    const std::vector<Emotion> felt = emotions(plan.spots[i], plan.spots[i + 1], view);
    const auto scaled = [&](EmotionKind kind) {
      double sum = 0;
      for (const Emotion& emotion : felt) sum += emotion.kind == kind ? emotion.scaled : 0;
      return std::min(1.0, sum);
    };
    satisfaction = std::max(satisfaction, scaled(EmotionKind::satisfaction));
    relief = std::max(relief, scaled(EmotionKind::relief));
    fear += scaled(EmotionKind::fear);
    happy_for += scaled(EmotionKind::happy_for);
    gloating += scaled(EmotionKind::gloating);

    const Move move = plan.moves[i];
    if (std::ranges::any_of(chart_->consenters(move), [&](CharacterId who) { return who != view.who; })) ++shared;
    if (!chart_->needs(move, view.who)) continue;
    ++own;
    if (has_bystander(move)) ++imposed;
    const double steps_left = distance(plan.spots[i], goal, view);
    if (steps_left > 0 && std::isfinite(steps_left) && distance(plan.spots[i + 1], goal, view) >= steps_left) ++changes;
  }
  const auto n = static_cast<double>(plan.moves.size());
  return {satisfaction, 1 - fear / n,  own / n,          1 / n,  shared / n,
          imposed / n,  happy_for / n, 1 - gloating / n, relief, changes / n};
}

}  // namespace intrigue::reference
