// search/report_reasons.hpp: puts the reasons for one step into words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "intrigue/search/story.hpp"

namespace intrigue {

/// The plan's actions, with `separator` between them.
[[nodiscard]] std::string actions_text(const Plan& plan, std::string_view separator);

/// What the plan brings about for its owner: their desires by name, or else the facts that it changes.
[[nodiscard]] std::string gain_text(const Plan& plan, const std::vector<Emotion>& motives = {});

/// Whole lines that give each consenter's reason, to a depth of `levels`, which is at least 1.
[[nodiscard]] std::string reasons_text(const Step& step, const std::string& indent, int levels);

/// One line for each change: who gives up what, and why.
[[nodiscard]] std::string changes_text(const std::vector<ChangeOfMind>& changes, const std::string& indent = {});

}  // namespace intrigue
