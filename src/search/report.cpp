#include "intrigue/search/report.hpp"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "intrigue/search/report_feelings.hpp"
#include "intrigue/search/report_reasons.hpp"

namespace intrigue {
namespace {

/// A hope or fear stays the same while the way to it shortens.
bool lingers(const Emotion& now, const Emotion& before) {
  return (now.kind == EmotionKind::hope || now.kind == EmotionKind::fear) && now.kind == before.kind &&
         now.intensity == before.intensity && now.prospect_utility == before.prospect_utility &&
         !now.prospect.empty() && !before.prospect.empty() && now.prospect.back() == before.prospect.back();
}

/// What each character felt at the last step that they saw.
using Moods = absl::flat_hash_map<std::string, std::vector<Emotion>>;

void write_feelings(std::string& out, const Step& step, const std::string& indent, Moods& moods) {
  std::vector<std::string_view> incomplete;
  for (const Feelings& feelings : step.feelings) {
    const std::vector<Emotion> earlier = std::exchange(moods[feelings.character], feelings.emotions);
    std::vector<Emotion> news = feelings.emotions;
    std::erase_if(news, [&](const Emotion& now) {
      return std::ranges::any_of(earlier, [&](const Emotion& before) { return lingers(now, before); });
    });
    out += feelings_text(feelings.character, news, indent);
    if (!feelings.complete) incomplete.emplace_back(feelings.character);
  }
  if (incomplete.empty()) return;
  out += fmt::format("{}Left out, as they took too long to work out: the hopes and fears of {}.\n", indent,
                     fmt::join(incomplete, ", "));
}

/// `owner` is empty for the author, and otherwise `Ann, `.
void write_tree(std::string& out, const Plan& plan, const std::string& indent, const std::string& owner) {
  for (const Step& step : plan.steps) {
    out += fmt::format("{}{}\n", indent, step.action);
    for (const Explanation& reason : step.explanations) {
      write_tree(out, reason.plan, indent + "| ", reason.character + ", ");
    }
  }
  std::vector<std::string> facts;
  facts.reserve(plan.goal.size());
  for (const Fact& fact : plan.goal) facts.push_back(fact.fluent + " == " + fact.value);
  if (facts.empty()) facts.emplace_back("True");  // Sabre reads a goal only if it has a condition.
  out += fmt::format("{}goal({}{})\n", indent, owner, fmt::join(facts, " & "));
}

}  // namespace

std::string to_text(const Story& story, TextOptions options) {
  const std::size_t digits = fmt::formatted_size("{}", story.steps.size());
  const std::string indent(digits + 2, ' ');
  std::string out;
  std::size_t number = 0;
  Moods moods;
  for (const Step& step : story.steps) {
    out += fmt::format("{:>{}}. {}\n", ++number, digits, step.action);
    if (options.reasons <= 0) continue;
    out += reasons_text(step, indent, options.reasons);
    out += changes_text(step.changes, indent);
    write_feelings(out, step, indent, moods);
    out += '\n';
  }
  return out + fmt::format("The author gets {}.\n", gain_text(story));
}

int reason_depth(const Plan& plan) {
  int depth = 0;
  for (const Step& step : plan.steps) {
    for (const Explanation& reason : step.explanations) depth = std::max(depth, 1 + reason_depth(reason.plan));
  }
  return depth;
}

std::string to_line(const Story& story) { return actions_text(story, " ") + '\n'; }

std::string to_tree(const Story& story) {
  std::string out;
  write_tree(out, story, "", "");
  return out;
}

std::string to_string(Shortfall shortfall) {
  constexpr std::array names{"",       "time",        "memory", "nodes_visited", "nodes_generated", "interrupted",
                             "limits", "story_length"};
  return names.at(static_cast<std::size_t>(shortfall));
}

std::string to_string(const Limits& limits) {
  const auto text = [](int limit) { return limit == no_limit ? "none" : std::to_string(limit); };
  return fmt::format("author limit {}, character limit {}, epistemic limit {}", text(limits.author),
                     text(limits.character), text(limits.epistemic));
}

}  // namespace intrigue
