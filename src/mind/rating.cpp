#include "mind/rating.hpp"

// Vector instructions would add in an order that depends on the processor.
#define EIGEN_DONT_VECTORIZE
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>

namespace intrigue {
namespace {

/// A column for each trait, holding its two features.
using Features = Eigen::Array<double, 2, trait_names.size()>;
using Traits = Eigen::Array<double, 1, trait_names.size()>;

enum Feature : std::uint8_t {
  creative,
  intelligent,
  self_efficacy,
  efficient,
  social,
  assertive,
  compassionate,
  polite,
  stress_relief,
  neurotic
};

/// Works out what each step adds to the features.
class Reader {
 public:
  Reader(Appraiser& appraiser, const Standpoint& start, double final_utility, Detail detail)
      : appraiser_(appraiser),
        role_(appraiser.cast().roles[start.who]),
        final_utility_(final_utility),
        detail_(detail) {}

  /// The two features that are maxima go in `peaks`; the rest are means of what this returns.
  Features read(const Standpoint& before, const Action& action, WorldId after, Features& peaks) {
    const CharacterId who = before.who;
    const bool is_own = action.needs(who);
    Features step = Features::Zero();
    step(self_efficacy) = is_own ? 1 : 0;
    step(social) = action.consenting.size() > (is_own ? 1U : 0U) ? 1 : 0;
    step(assertive) = is_own && involves_bystander(action) ? 1 : 0;
    step(compassionate) = gladness_of(Way::up, before, after);
    step(polite) = 1 - gladness_of(Way::down, before, after);
    if (needs(Trait::openness)) {
      if (appraiser_.fulfilled(before, after, Way::up) != Expectations::no_prospect) {
        peaks(creative) = std::max(peaks(creative), role_.scaled(appraiser_.change(before.world, after, who)));
      }
      step(intelligent) = 1 - role_.scaled(appraiser_.security(before.in(after)).fear());
    }
    if (needs(Trait::neuroticism)) {
      const double relieved = relief(appraiser_.security(before), appraiser_.security(before.in(after)));
      peaks(stress_relief) = std::max(peaks(stress_relief), role_.scaled(relieved));
      step(neurotic) = is_own && changes_mind(before, after) ? 1 : 0;
    }
    return step;
  }

 private:
  [[nodiscard]] bool needs(Trait trait) const {
    return detail_ == Detail::full || role_.temperament.traits.at(static_cast<std::size_t>(trait)) != 0;
  }

  [[nodiscard]] bool involves_bystander(const Action& action) const {
    return std::ranges::any_of(action.arguments, [&](Value argument) {
      return argument.is_entity() && index(argument.as_entity()) < appraiser_.cast().roles.size() &&
             !action.needs(id_at<CharacterId>(index(argument.as_entity())));
    });
  }

  double gladness_of(Way way, const Standpoint& before, WorldId after) {
    const double own_change = appraiser_.change(before.world, after, before.who);
    double total = 0;
    for (std::uint32_t other = 0; other < appraiser_.cast().roles.size(); ++other) {
      if (other == index(before.who)) continue;
      total += gladness(way, own_change, appraiser_.change(before.world, after, id_at<CharacterId>(other)));
    }
    return role_.scaled(total);
  }

  /// Whether the plan's end was in sight, and the step brings it no nearer.
  bool changes_mind(const Standpoint& before, WorldId after) {
    Expectations& expectations = appraiser_.expectations();
    const std::uint32_t distance = expectations.distance(before, final_utility_, before.horizon.outlook).value_or(0);
    return distance > 0 && !expectations.distance(before.in(after), final_utility_, distance - 1);
  }

  Appraiser& appraiser_;
  const Role& role_;
  double final_utility_;
  Detail detail_;
};

void score(const Features& features, const Traits& traits, Scoring scoring, Rating& rating) {
  Features shares = features.rowwise() * traits / 2;
  rating.score = shares.sum();
  if (scoring == Scoring::published_norm) {
    const Traits by_trait = shares.colwise().sum();
    rating.score = std::sqrt(by_trait.square().sum());
    if (rating.score > 0) shares.rowwise() *= by_trait / rating.score;
  }
  Features::Map(rating.features.data()) = features;
  // Adding 0 turns -0 into 0.
  Features::Map(rating.shares.data()) = shares + 0.0;
  rating.score += 0.0;
}

}  // namespace

Candidate rate(Appraiser& appraiser, const Standpoint& start, std::vector<ActionId> steps, Detail detail) {
  Worlds& worlds = appraiser.shop().worlds;
  std::vector<WorldId> path{start.world};
  for (const ActionId step : steps) path.push_back(worlds.next(path.back(), step));
  Candidate plan{std::move(steps), {}, appraiser.utility(path.back(), start.who)};

  Reader reader(appraiser, start, plan.final_utility, detail);
  Features totals = Features::Zero();
  Features peaks = Features::Zero();
  totals(efficient) = 1;
  for (std::size_t at = 0; at < plan.steps.size() && !appraiser.shop().meter.refused(); ++at) {
    totals += reader.read(start.in(path[at]), worlds.problem().actions[plan.steps[at]], path[at + 1], peaks);
  }
  score(totals / static_cast<double>(plan.steps.size()) + peaks,
        Traits::Map(appraiser.cast().roles[start.who].temperament.traits.data()), appraiser.cast().scoring,
        plan.rating);
  return plan;
}

bool wins_tie(const Candidate& a, const Candidate& b) {
  const auto worth = [](const Candidate& plan) {
    return std::fmax(plan.final_utility, -std::numeric_limits<double>::infinity());
  };
  if (worth(a) != worth(b)) return worth(a) > worth(b);
  return a.steps.size() != b.steps.size() ? a.steps.size() < b.steps.size() : a.steps < b.steps;
}

bool is_preferred(const Candidate& a, const Candidate& b) {
  return std::abs(a.rating.score - b.rating.score) > score_slack ? a.rating.score > b.rating.score : wins_tie(a, b);
}

// `is_preferred` is not quite transitive, so each run of equal scores is sorted apart.
void rank(std::vector<Candidate>& plans) {
  std::ranges::stable_sort(plans, std::greater(), [](const Candidate& plan) { return plan.rating.score; });
  for (auto first = plans.begin(); first != plans.end();) {
    const double least = first->rating.score - score_slack;
    const auto last =
        std::find_if(first, plans.end(), [&](const Candidate& plan) { return plan.rating.score < least; });
    std::sort(first, last, wins_tie);
    first = last;
  }
}

}  // namespace intrigue
