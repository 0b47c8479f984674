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

namespace intrigue {
namespace {

std::string join_actions(const Plan& plan, std::string_view separator) {
  std::vector<std::string_view> actions;
  actions.reserve(plan.steps.size());
  for (const Step& step : plan.steps) actions.emplace_back(step.action);
  return fmt::to_string(fmt::join(actions, separator));
}

/// What the plan brings about for its owner. Facts that held all along are no part of the gain.
std::string gain(const Plan& plan, const std::vector<Emotion>& motives = {}) {
  const bool pays = motives.empty() || plan.utility_after > plan.utility_before;
  std::vector<std::string> gains;
  std::vector<std::string> costs;
  for (const Fact& fact : plan.goal) {
    if (fact.changed && (pays || fact.cost)) (fact.cost ? costs : gains).push_back(to_string(fact));
  }
  if (pays && gains.empty()) gains.emplace_back("a higher utility");
  for (const Emotion& motive : motives) {
    if (motive.kind != EmotionKind::joy) gains.push_back(motive_text(motive));
  }
  const std::string change = plan.utility_after == plan.utility_before
                                 ? fmt::format("stays {}", plan.utility_after)
                                 : fmt::format("{} to {}", plan.utility_before, plan.utility_after);
  return fmt::format("{}{}{} (utility {})", fmt::join(gains, " and "), costs.empty() ? "" : ", at the price of ",
                     fmt::join(costs, " and "), change);
}

/// `mind` says whose view this is: empty, or `Ann thinks Bob thinks `.
void write_reasons(std::string& out, const Step& step, const std::string& indent, const std::string& mind, int levels) {
  for (const auto& [character, plan, motives, preference] : step.explanations) {
    out += fmt::format("{}{}{} wants {}", indent, mind, character, gain(plan, motives));
    if (plan.steps.empty()) {
      out += " and expects it at once.\n";
    } else if (levels == 1) {
      out += fmt::format("\n{}  and expects next: {}.\n", indent, join_actions(plan, ", then "));
    } else {
      out += " and expects next:\n";
      for (const Step& next : plan.steps) {
        out += fmt::format("{}  - {}\n", indent, next.action);
        write_reasons(out, next, indent + "    ", fmt::format("{}{} thinks ", mind, character), levels - 1);
      }
    }
    if (preference && mind.empty()) out += preference_text(character, *preference, indent);
  }
}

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
    if (step.explanations.empty()) out += indent + "This just happens: it needs nobody's consent.\n";
    write_reasons(out, step, indent, "", options.reasons);
    write_feelings(out, step, indent, moods);
    out += '\n';
  }
  return out + fmt::format("The author gets {}.\n", gain(story));
}

int reason_depth(const Plan& plan) {
  int depth = 0;
  for (const Step& step : plan.steps) {
    for (const Explanation& reason : step.explanations) depth = std::max(depth, 1 + reason_depth(reason.plan));
  }
  return depth;
}

std::string to_line(const Story& story) { return join_actions(story, " ") + '\n'; }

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
