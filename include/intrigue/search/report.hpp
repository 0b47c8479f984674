// search/report.hpp: writes a story for people or for other programs.
#pragma once

#include <string>

#include "intrigue/search/options.hpp"
#include "intrigue/search/story.hpp"

namespace intrigue {

struct TextOptions {
  /// Levels of reasons to show: 1 is each consenter's own, 2 adds what they think others want, and so on.
  int reasons = 2;
};

/// Numbered steps, each with its consenters' reasons in words, then the ending. Ends in a newline.
[[nodiscard]] std::string to_text(const Story& story, TextOptions options = {});

/// Why a character refuses a step for which they have a reason, as a sentence.
[[nodiscard]] std::string out_of_character(const std::string& character, const Preference& preference);

/// How deeply the plan's reasons nest: the least `TextOptions::reasons` that shows them all.
[[nodiscard]] int reason_depth(const Plan& plan);

/// The actions alone, a space apart, as in Sabre's plain output. Ends in a newline.
[[nodiscard]] std::string to_line(const Story& story);

/// Every step and every explanation, in the format of Sabre's solution files. Ends in a newline.
[[nodiscard]] std::string to_tree(const Story& story);

/// `time`, `memory`, `interrupted` and so on; empty for none.
[[nodiscard]] std::string to_string(Shortfall shortfall);

/// `author limit none, character limit 5, epistemic limit 2`.
[[nodiscard]] std::string to_string(const Limits& limits);

}  // namespace intrigue
