#include "story_options.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include "mind_options.hpp"

namespace intrigue::cli {
namespace {

// Far past any real budget, and small enough that neither overflows in nanoseconds or bytes.
constexpr std::int64_t most_milliseconds = 1'000'000'000'000;
constexpr std::int64_t most_megabytes = std::numeric_limits<std::ptrdiff_t>::max() >> 20U;

Reader limit(int& target, int most) {
  return whole_number(no_limit, most, [&target](std::int64_t value) { target = static_cast<int>(value); });
}

Reader megabytes(std::size_t& bytes) {
  return whole_number(0, most_megabytes,
                      [&bytes](std::int64_t value) { bytes = static_cast<std::size_t>(value) << 20U; });
}

}  // namespace

Reader author_limit(int& target) { return limit(target, std::numeric_limits<int>::max()); }

Reader nested_limit(int& target) { return limit(target, largest_limit); }

Reader milliseconds(std::chrono::milliseconds& target) {
  return whole_number(0, most_milliseconds,
                      [&target](std::int64_t value) { target = std::chrono::milliseconds(value); });
}

Option problem_file(std::string& path) { return {"FILE", "", "The problem; - is standard input", text(path), true}; }

Option after_story(std::optional<std::string>& path) {
  return {"--after", "STORY", "Play these actions first; - is standard input", text(path)};
}

Option json_format(bool& json) {
  return {"--format", "FORMAT", "text (default) or json", choice(json, {{"text", false}, {"json", true}})};
}

std::vector<Option> with_load_options(std::vector<Option> own, SearchOptions& options) {
  own.insert(own.end(), {{"--time-limit", "MS", "Give up after this long, loading included (default 60000; 0: never)",
                          milliseconds(options.budget.time)},
                         {"--memory-limit", "MB", "Give up past this much memory (default 2048; 0: never)",
                          megabytes(options.budget.memory_bytes)},
                         {"--beliefs", "MODEL", "history (default), plain-history or state-graph",
                          choice(options.beliefs, {{"history", BeliefModel::history},
                                                   {"plain-history", BeliefModel::plain_history},
                                                   {"state-graph", BeliefModel::state_graph}})}});
  return own;
}

std::vector<Option> with_story_options(std::vector<Option> own, SearchOptions& options) {
  own.insert(
      own.end(),
      {{"--goal", "X", "The author utility to reach (default: the next step up from the start)", number(options.goal)},
       {"--author-limit", "N", "Most actions in the story (default: any number)", author_limit(options.limits.author)},
       {"--character-limit", "N", "Most actions in a character's plan (default: 5, then 8, 13, ...)",
        nested_limit(options.limits.character)},
       {"--epistemic-limit", "N", "Deepest level of plans within plans (default: 2, then 3, 4, ...)",
        nested_limit(options.limits.epistemic)},
       {"--seed", "N", "Breaks ties between equally promising steps (default 0)", count(options.seed)}});
  for (Option& option : mind_options(options.mind)) own.push_back(std::move(option));
  return with_load_options(std::move(own), options);
}

std::vector<Option> with_fixed_limits(std::vector<Option> own, SearchOptions& options) {
  own = with_story_options(std::move(own), options);
  set_help(own, {"--character-limit"}, "Most actions in a character's plan (default 5)");
  set_help(own, {"--epistemic-limit"}, "Deepest level of plans within plans (default 2)");
  return own;
}

void set_help(std::vector<Option>& options, const std::vector<std::string>& names, const std::string& help) {
  for (Option& option : options) {
    if (std::ranges::count(names, option.name) > 0) option.help = help;
  }
}

}  // namespace intrigue::cli
