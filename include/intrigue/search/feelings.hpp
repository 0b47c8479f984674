// search/feelings.hpp: emotions and preferences, as plain data. The `mind` layer works them out.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace intrigue {

enum class EmotionKind : std::uint8_t {
  joy,
  distress,
  hope,
  fear,
  satisfaction,
  fears_confirmed,
  disappointment,
  relief,
  happy_for,
  resentment,
  gloating,
  pity,
};
inline constexpr std::array<std::string_view, 12> emotion_names{
    "Joy",    "Distress", "Hope",       "Fear",     "Satisfaction", "FearsConfirmed", "Disappointment",
    "Relief", "HappyFor", "Resentment", "Gloating", "Pity"};

struct Emotion {
  EmotionKind kind{};
  double intensity = 0;
  /// Over the span of the character's utility, and at most 1.
  double scaled = 0;
  /// Whose gain or loss it is about, for the last four kinds.
  std::string toward{};
  /// Which hope or fear it is about, for the six kinds before those: an expected plan, and the utility it ends at.
  std::vector<std::string> prospect{};
  double prospect_utility = 0;
};

/// What one character feels at one step, in the order of `EmotionKind`.
struct Feelings {
  std::string character;
  std::vector<Emotion> emotions{};
  /// False if their expectations took too long to work out, so that the six kinds which rest on those are left out.
  bool complete = true;
};

/// Two for each trait, in the order of `Trait`.
inline constexpr std::array<std::string_view, 10> feature_names{
    "creative",  "intelligent",   "self_efficacy", "efficient",     "social",
    "assertive", "compassionate", "polite",        "stress_relief", "neurotic"};

/// How well a plan suits a personality.
struct Rating {
  /// From 0 to 1, in the order of `feature_names`.
  std::array<double, feature_names.size()> features{};
  /// They add up to the score.
  std::array<double, feature_names.size()> shares{};
  double score = 0;
};

struct RatedPlan {
  /// The first is the action that opens it.
  std::vector<std::string> steps;
  Rating rating{};
  double final_utility = 0;
};

/// Why an action is in character, or is not.
struct Preference {
  /// The best plan that it opens.
  RatedPlan own;
  /// The best that the character could open with another action, if any.
  std::optional<RatedPlan> rival{};
  double tolerance = 0;
};

}  // namespace intrigue
