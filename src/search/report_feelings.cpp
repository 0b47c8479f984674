#include "intrigue/search/report_feelings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string_view>

#include "intrigue/search/report.hpp"

namespace intrigue {
namespace {

/// Smaller differences are rounding.
constexpr double slack = 1e-9;
constexpr std::size_t most_deciding_features = 2;

/// In the order of `feature_names`.
constexpr std::array<std::string_view, feature_names.size()> adjectives{
    "creative",  "intelligent",   "self-reliant", "efficient",        "social",
    "assertive", "compassionate", "polite",       "stress-relieving", "neurotic"};

std::string in_turn(const std::vector<std::string>& steps) { return fmt::to_string(fmt::join(steps, ", then ")); }

std::string cause(const Emotion& emotion) {
  using enum EmotionKind;
  const auto prospect = [&](std::string_view lead) {
    return fmt::format("{} utility {:g} through {}", lead, emotion.prospect_utility, in_turn(emotion.prospect));
  };
  switch (emotion.kind) {
    case hope:
    case fear:
      return prospect(" of");
    case disappointment:
      return prospect(", having hoped for");
    case relief:
      return prospect(", having feared");
    case satisfaction:
      return fmt::format(" at reaching the hoped-for utility {:g}", emotion.prospect_utility);
    case fears_confirmed:
      return fmt::format(" at falling to the feared utility {:g}", emotion.prospect_utility);
    case happy_for:
    case resentment:
      return fmt::format(" at {}'s gain", emotion.toward);
    case gloating:
    case pity:
      return fmt::format(" at {}'s loss", emotion.toward);
    case joy:
    case distress:
      break;
  }
  return {};
}

/// The features, with the greatest `weight` first.
template <class Weight>
std::array<std::size_t, feature_names.size()> features_by(const Weight& weight) {
  std::array<std::size_t, feature_names.size()> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), weight);
  return order;
}

/// `, being less polite (agreeableness)`, for the features that do most to put `better` ahead.
std::string edge(const Rating& better, const Rating& worse) {
  const auto lead = [&](std::size_t feature) { return better.shares.at(feature) - worse.shares.at(feature); };
  std::vector<std::string> parts;
  std::vector<std::string_view> traits;
  for (const std::size_t feature : features_by(lead)) {
    const bool is_high = better.shares.at(feature) > 0;
    // Under the published norm a share can be larger though its feature is no better.
    const double gap = (better.features.at(feature) - worse.features.at(feature)) * (is_high ? 1 : -1);
    if (lead(feature) <= slack || gap <= slack || parts.size() == most_deciding_features) continue;
    parts.push_back(fmt::format("{} {}", is_high ? "more" : "less", adjectives.at(feature)));
    if (const std::string_view trait = trait_names.at(feature / 2); traits.empty() || traits.back() != trait)
      traits.push_back(trait);
  }
  return parts.empty() ? "" : fmt::format(", being {} ({})", fmt::join(parts, " and "), fmt::join(traits, ", "));
}

}  // namespace

std::string feelings_text(const std::string& character, const std::vector<Emotion>& emotions,
                          const std::string& indent) {
  std::vector<std::string> brief;
  std::vector<std::string> lines;
  for (const Emotion& emotion : emotions) {
    (emotion.prospect.empty() ? brief : lines)
        .push_back(fmt::format("{} {:g}{}", emotion_names.at(static_cast<std::size_t>(emotion.kind)), emotion.intensity,
                               cause(emotion)));
  }
  if (!brief.empty()) lines.insert(lines.begin(), fmt::to_string(fmt::join(brief, "; ")));
  const std::string line_break = ";\n" + indent + "  ";
  return lines.empty() ? "" : fmt::format("{}{} feels {}.\n", indent, character, fmt::join(lines, line_break));
}

std::string motive_text(const Emotion& motive) {
  if (motive.kind != EmotionKind::relief) {
    return fmt::format("a {} for {}", motive.kind == EmotionKind::gloating ? "loss" : "gain", motive.toward);
  }
  return motive.prospect.empty() ? "relief" : "relief from the fear of " + motive.prospect.back();
}

std::string preference_text(const std::string& character, const Preference& preference, const std::string& indent) {
  if (!preference.rival) return fmt::format("{}{} sees no other way to act.\n", indent, character);
  const Rating& own = preference.own.rating;
  const Rating& other = preference.rival->rating;
  const auto suits = [&](std::string_view how) {
    return fmt::format("{}This suits {} {} {}", indent, character, how, in_turn(preference.rival->steps));
  };
  if (std::abs(own.score - other.score) <= slack) {
    return fmt::format("{}: both score {:.4g}.\n", suits("as well as"), own.score);
  }
  const bool is_best = own.score > other.score;
  return fmt::format("{}:\n{}  it scores {:.4g} against {:.4g}{}.\n", suits(is_best ? "better than" : "less than"),
                     indent, own.score, other.score,
                     is_best ? edge(own, other) : fmt::format(", within the tolerance of {:g}", preference.tolerance));
}

std::string out_of_character(const std::string& character, const Preference& preference) {
  const std::string verdict = "It is out of character for " + character;
  if (!preference.rival) return verdict + '.';
  const Rating& own = preference.own.rating;
  const Rating& better = preference.rival->rating;
  return fmt::format(
      "{}, who prefers {}. That scores {:.4g} against {:.4g}{}{}.", verdict, in_turn(preference.rival->steps),
      better.score, own.score,
      preference.tolerance > 0 ? fmt::format(", beyond the tolerance of {:g}", preference.tolerance) : "",
      edge(better, own));
}

std::string ranking_text(std::span<const RatedPlan> plans) {
  const std::size_t digits = fmt::formatted_size("{}", plans.size());
  std::string out;
  for (std::size_t number = 0; const RatedPlan& plan : plans) {
    const auto share = [&](std::size_t feature) { return plan.rating.shares.at(feature); };
    std::vector<std::string> shares;
    for (const std::size_t feature : features_by(share)) {
      if (share(feature) != 0) shares.push_back(fmt::format("{} {:+.4g}", adjectives.at(feature), share(feature)));
    }
    out +=
        fmt::format("{:>{}}. {}\n{:{}}  Utility {:g}, score {:.4g}{}{}.\n", ++number, digits, in_turn(plan.steps), "",
                    digits, plan.final_utility, plan.rating.score, shares.empty() ? "" : ": ", fmt::join(shares, ", "));
  }
  return out;
}

}  // namespace intrigue
