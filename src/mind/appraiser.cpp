#include "mind/appraiser.hpp"

#include <algorithm>

namespace intrigue {

std::vector<std::string> names_of(const GroundProblem& problem, std::span<const ActionId> steps) {
  std::vector<std::string> names;
  names.reserve(steps.size());
  for (const ActionId step : steps) names.push_back(problem.name(step));
  return names;
}

double Appraiser::furthest(const Standpoint& at, Way way) {
  const Expectations::ProspectId prospect = expectations_.furthest(at, way);
  return prospect == Expectations::no_prospect ? utility(at.world, at.who) : expectations_.utility(prospect);
}

Expectations::ProspectId Appraiser::fulfilled(const Standpoint& before, WorldId after, Way way) {
  const bool moved = static_cast<int>(way) * change(before.world, after, before.who) > 0;
  return moved ? expectations_.ending_at(before, utility(after, before.who)) : Expectations::no_prospect;
}

Emotion Appraiser::emotion(EmotionKind kind, CharacterId who, double intensity, CharacterId toward,
                           Expectations::ProspectId prospect) const {
  return {kind,
          intensity,
          cast_.roles[who].scaled(intensity),
          toward == nobody ? "" : shop_.problem.name(toward),
          names_of(shop_.problem, expectations_.steps(prospect)),
          prospect == Expectations::no_prospect ? 0 : expectations_.utility(prospect)};
}

std::vector<Emotion> Appraiser::emotions(const Standpoint& before, WorldId after, bool with_expectations) {
  using enum EmotionKind;
  const CharacterId who = before.who;
  const double gain = change(before.world, after, who);
  std::vector<Emotion> felt;
  const auto feel = [&](EmotionKind kind, double intensity, CharacterId toward) {
    if (intensity > 0) felt.push_back(emotion(kind, who, intensity, toward));
  };
  const auto feel_about = [&](EmotionKind kind, double intensity, Expectations::ProspectId prospect) {
    if (intensity > 0 && prospect != Expectations::no_prospect)
      felt.push_back(emotion(kind, who, intensity, nobody, prospect));
  };

  feel(joy, gain, nobody);
  feel(distress, -gain, nobody);
  if (with_expectations) {
    const Standpoint now = before.in(after);
    const double hoped = furthest(before, Way::up);
    const double hopes = furthest(now, Way::up);
    feel_about(hope, hopes - utility(after, who), expectations_.furthest(now, Way::up));
    feel_about(fear, security(now).fear(), expectations_.furthest(now, Way::down));
    feel_about(satisfaction, gain, fulfilled(before, after, Way::up));
    feel_about(fears_confirmed, -gain, fulfilled(before, after, Way::down));
    feel_about(disappointment, hoped - std::max(hopes, utility(before.world, who)),
               expectations_.furthest(before, Way::up));
    feel_about(EmotionKind::relief, intrigue::relief(security(before), security(now)),
               expectations_.furthest(before, Way::down));
  }
  for (std::uint32_t number = 0; number < shop_.problem.character_count(); ++number) {
    const auto other = id_at<CharacterId>(number);
    const double fortune = other == who ? 0 : change(before.world, after, other);
    feel(happy_for, gladness(Way::up, gain, fortune), other);
    feel(gloating, gladness(Way::down, gain, fortune), other);
    if (gain < 0) feel(fortune > 0 ? resentment : pity, std::abs(fortune), other);
  }
  std::ranges::stable_sort(felt, {}, &Emotion::kind);
  return felt;
}

}  // namespace intrigue
