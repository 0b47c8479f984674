// search/report_feelings.hpp: puts emotions and preferences into words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "intrigue/search/feelings.hpp"

namespace intrigue {

/// `Tom feels Joy 1; ...`, with each cause. Every line starts with `indent` and ends in a newline.
[[nodiscard]] std::string feelings_text(const std::string& character, const std::vector<Emotion>& emotions,
                                        const std::string& indent = {});

/// What someone wants who acts for Relief, HappyFor or Gloating: `a gain for Merchant`.
[[nodiscard]] std::string motive_text(const Emotion& motive);

/// Why a step is in character, as a sentence in lines like those of `feelings_text`.
[[nodiscard]] std::string preference_text(const std::string& character, const Preference& preference,
                                          const std::string& indent = {});

/// Numbered plans, each with its score and every share of it that is not 0. Ends in a newline.
[[nodiscard]] std::string ranking_text(std::span<const RatedPlan> plans);

}  // namespace intrigue
