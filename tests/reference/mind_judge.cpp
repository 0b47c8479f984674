#include "reference/mind_judge.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>

namespace intrigue::reference {
namespace {

/// The intensity of the emotion of this kind and toward this character, or 0.
double strength(const std::vector<Emotion>& felt, const Emotion& like) {
  const auto same = std::ranges::find_if(
      felt, [&](const Emotion& emotion) { return emotion.kind == like.kind && emotion.toward == like.toward; });
  return same == felt.end() ? 0 : same->intensity;
}

bool is_choosy(const Temperament& temperament) {
  return std::isfinite(temperament.tolerance) &&
         std::ranges::any_of(temperament.traits, [](double trait) { return trait != 0; });
}

}  // namespace

Chooser MindJudge::in_person(CharacterId who) const {
  bool anyone_cares = options_->mind.ungated;
  for (const Temperament& temperament : problem_->temperaments) {
    for (const auto& [other, liking] : temperament.likings) anyone_cares = anyone_cares || liking != 0;
  }
  return {{who, 1}, options_->limits.character, options_->mind.emotions.value_or(anyone_cares)};
}

bool MindJudge::is_motive(const Emotion& emotion, CharacterId who) const {
  double liking = 0;
  for (const auto& [other, value] : problem_->temperaments[who].likings) {
    if (name_of(*problem_, other) == emotion.toward) liking = value;
  }
  if (emotion.kind == EmotionKind::happy_for) return options_->mind.ungated || liking > 0;
  if (emotion.kind == EmotionKind::gloating) return options_->mind.ungated || liking < 0;
  return emotion.kind == EmotionKind::joy || emotion.kind == EmotionKind::relief;
}

std::vector<Emotion> MindJudge::reasons(const Route& plan, Viewpoint view) {
  const auto fires_at_a_step = [&](const Emotion& emotion) {
    for (std::size_t i = 0; i < plan.moves.size(); ++i) {
      if (strength(heart_->emotions(plan.spots[i], plan.spots[i + 1], view), emotion) > 0) return true;
    }
    return false;
  };
  std::vector<Emotion> result = heart_->emotions(plan.spots.front(), plan.spots.back(), view);
  std::erase_if(result, [&](const Emotion& felt) { return !is_motive(felt, view.who) || !fires_at_a_step(felt); });
  return result;
}

double MindJudge::score(const Route& plan, Viewpoint view) {
  const Features features = heart_->features(plan, view);
  double sum = 0;
  double squares = 0;
  for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
    const double mean = (features[2 * trait] + features[2 * trait + 1]) / 2;
    const double term = problem_->temperaments[view.who].traits[trait] * mean;
    sum += term;
    squares += term * term;
  }
  return options_->mind.scoring == Scoring::signed_sum ? sum : std::sqrt(squares);
}

bool MindJudge::others_consent(Spot spot, Move move, Chooser chooser, int budget) {
  return std::ranges::all_of(chart_->consenters(move), [&](CharacterId other) {
    const Chooser imagined{{other, chooser.view.level + 1}, budget, chooser.emotional};
    return other == chooser.view.who || !grounds(chart_->believed(spot, other), move, imagined).empty();
  });
}

std::vector<Route> MindJudge::shortcuts(const Route& plan, Chooser chooser) {
  std::vector<Route> result;
  for (unsigned kept = 0; kept + 1 < 1U << plan.moves.size(); ++kept) {
    std::optional<Route> route = Route{{}, {plan.spots.front()}};
    int budget = chooser.budget;
    for (std::size_t i = 0; route && i < plan.moves.size(); ++i) {
      if (((kept >> i) & 1U) == 0) continue;
      const Spot here = route->spots.back();
      route = chart_->extended(*route, plan.moves[i]);
      if (route && i > 0 && !others_consent(here, plan.moves[i], chooser, --budget)) route.reset();
    }
    if (route) result.push_back(*route);
  }
  return result;
}

bool MindJudge::is_minimal(const Route& plan, Chooser chooser) {
  if (chooser.emotional) {
    const std::vector<Emotion> wanted = reasons(plan, chooser.view);
    return !wanted.empty() && std::ranges::none_of(shortcuts(plan, chooser), [&](const Route& fewer) {
      const std::vector<Emotion> got = reasons(fewer, chooser.view);
      return std::ranges::all_of(wanted,
                                 [&](const Emotion& reason) { return strength(got, reason) >= reason.intensity; });
    });
  }
  const auto utility = [&](Spot spot) { return chart_->utility(spot, chooser.view.who); };
  const double gain = utility(plan.spots.back());
  return std::all_of(plan.spots.begin(), plan.spots.end() - 1, [&](Spot spot) { return gain > utility(spot); }) &&
         std::ranges::none_of(shortcuts(plan, chooser),
                              [&](const Route& fewer) { return utility(fewer.spots.back()) >= gain; });
}

const std::vector<Route>& MindJudge::plans(Spot spot, Move move, Chooser chooser) {
  return remembered(plans_, {spot, move, chooser}, [&] {
    const std::optional<Route> opening = chart_->extended({{}, {spot}}, move);
    if (!opening) return std::vector<Route>{};
    const int most_moves = chooser.view.level > options_->limits.epistemic ? 1 : chooser.budget;
    std::vector<Route> result = chart_->continuations(*opening, most_moves, [&](const Route& route, Move later) {
      return others_consent(route.spots.back(), later, chooser, chooser.budget - static_cast<int>(route.moves.size()));
    });
    std::erase_if(result, [&](const Route& plan) { return !is_minimal(plan, chooser); });
    return result;
  });
}

std::vector<Route> MindJudge::candidates(Spot spot, Chooser chooser) {
  const auto others_gain = [&](Move move) {
    const Spot after = chart_->next(spot, move);
    return std::ranges::all_of(chart_->consenters(move), [&](CharacterId other) {
      return other == chooser.view.who || chart_->utility(after, other) > chart_->utility(spot, other);
    });
  };
  const bool is_too_deep = chooser.view.level > options_->limits.epistemic;
  std::vector<Route> result;
  for (const Move move : chart_->moves(spot)) {
    if (!chart_->needs(move, chooser.view.who)) continue;
    if (is_too_deep ? others_gain(move) : others_consent(spot, move, chooser, chooser.budget)) {
      std::ranges::copy(plans(spot, move, chooser), std::back_inserter(result));
    }
  }
  return result;
}

const std::vector<Route>& MindJudge::grounds(Spot spot, Move move, Chooser chooser) {
  return remembered(grounds_, {spot, move, chooser}, [&] {
    std::vector<Route> result = plans(spot, move, chooser);
    const Temperament& temperament = problem_->temperaments[chooser.view.who];
    if (is_choosy(temperament) && !result.empty()) {
      for (const Route& rival : candidates(spot, chooser)) {
        const double least = score(rival, chooser.view) - temperament.tolerance - 1e-9;
        std::erase_if(result, [&](const Route& plan) { return score(plan, chooser.view) < least; });
      }
    } else if (!is_choosy(temperament) && chooser.emotional) {
      std::ranges::copy(grounds(spot, move, {chooser.view, chooser.budget, false}), std::back_inserter(result));
    }
    return result;
  });
}

}  // namespace intrigue::reference
