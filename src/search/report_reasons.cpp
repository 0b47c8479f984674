#include "intrigue/search/report_reasons.hpp"

#include <fmt/format.h>

#include "intrigue/search/report_feelings.hpp"

namespace intrigue {
namespace {

/// `mind` says whose view this is: empty, or `Ann thinks Bob thinks `.
void write_reasons(std::string& out, const Step& step, const std::string& indent, const std::string& mind, int levels) {
  for (const auto& [character, plan, motives, preference] : step.explanations) {
    out += fmt::format("{}{}{} wants {}", indent, mind, character, gain_text(plan, motives));
    if (plan.steps.empty()) {
      out += " and expects it at once.\n";
    } else if (levels == 1) {
      out += fmt::format("\n{}  and expects next: {}.\n", indent, actions_text(plan, ", then "));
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

}  // namespace

std::string actions_text(const Plan& plan, std::string_view separator) {
  std::vector<std::string_view> actions;
  actions.reserve(plan.steps.size());
  for (const Step& step : plan.steps) actions.emplace_back(step.action);
  return fmt::to_string(fmt::join(actions, separator));
}

std::string gain_text(const Plan& plan, const std::vector<Emotion>& motives) {
  const bool pays = motives.empty() || plan.utility_after > plan.utility_before;
  std::vector<std::string> gains = pays ? plan.desires_met : std::vector<std::string>();
  std::vector<std::string> costs = plan.desires_lost;
  const bool is_by_name = !plan.desires_met.empty() || !plan.desires_lost.empty();
  for (const Fact& fact : plan.goal) {
    // Facts that held all along are no part of the gain.
    if (!is_by_name && fact.changed && (pays || fact.cost)) (fact.cost ? costs : gains).push_back(to_string(fact));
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

std::string reasons_text(const Step& step, const std::string& indent, int levels) {
  if (step.explanations.empty()) return indent + "This just happens: it needs nobody's consent.\n";
  std::string out;
  write_reasons(out, step, indent, "", levels);
  return out;
}

std::string changes_text(const std::vector<ChangeOfMind>& changes, const std::string& indent) {
  std::string out;
  for (const auto& [character, abandoned, adopted] : changes) {
    const std::string cause = adopted.empty()
                                  ? "it now seems out of reach"
                                  : fmt::format("something better now seems possible: {}", fmt::join(adopted, ", or "));
    out += fmt::format("{}{} changes their mind and gives up on {}, as {}.\n", indent, character,
                       fmt::join(abandoned, ", or "), cause);
  }
  return out;
}

}  // namespace intrigue
