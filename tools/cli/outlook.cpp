#include "outlook.hpp"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "console.hpp"
#include "intrigue/ground/ground_problem.hpp"
#include "intrigue/play/save.hpp"
#include "intrigue/search/story.hpp"

namespace intrigue::cli {
namespace {

/// The value of every fluent, as `character` believes it, or as it is if there is no character.
std::vector<Fact> facts_of(World& world, const std::string& character = {}) {
  const GroundProblem& ground = *world.problem();
  std::vector<Fact> facts;
  for (const Fluent& fluent : ground.fluents) {
    const std::string name = fluent_name(ground.problem, ground.code, fluent.key, here);
    const Result<Value> value = world.ask(character.empty() ? name : fmt::format("believes({}, {})", character, name));
    if (!value) throw BadInput{value.diagnostics()};
    facts.push_back({name, to_string(ground.problem, *value)});
  }
  return facts;
}

/// Each as a list of facts, from the `intends` lines of the world's save.
std::vector<std::string> intentions_of(const World& world, const std::string& character) {
  std::vector<std::string> outcomes;
  const std::string save = to_save(world);
  for (const absl::string_view line : absl::StrSplit(save, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    if (fields[0] != "intends" || fields[1] != character) continue;
    std::vector<std::string> facts;
    for (std::size_t at = 2; at + 1 < fields.size(); at += 2)
      facts.push_back(to_string(Fact{fields[at], fields[at + 1]}));
    outcomes.push_back(fmt::to_string(fmt::join(facts, " and ")));
  }
  return outcomes;
}

}  // namespace

std::string news_text(World world, std::optional<World> earlier, const std::string& character) {
  const std::vector<Fact> now = facts_of(world, character);
  const std::vector<Fact> before = earlier ? facts_of(*earlier, character) : std::vector<Fact>();
  std::string out;
  for (std::size_t at = 0; at < now.size(); ++at) {
    const std::string& value = now[at].value;
    const bool is_news = earlier ? value != before[at].value : value != "False" && value != "?";
    if (is_news) out += fmt::format("  {}\n", to_string(now[at]));
  }
  return out;
}

std::string thoughts_text(World world, const std::string& character) {
  const std::vector<Fact> believed = facts_of(world, character);
  const std::vector<Fact> truth = facts_of(world);
  std::string out;
  for (std::size_t at = 0; at < truth.size(); ++at) {
    if (believed[at].value == truth[at].value) continue;
    out += fmt::format("{} believes {}; in truth, {}.\n", character, to_string(believed[at]), to_string(truth[at]));
  }
  if (out.empty()) out = fmt::format("{} is right about every fact.\n", character);
  const std::vector<std::string> intentions = intentions_of(world, character);
  if (!intentions.empty()) out += fmt::format("{} is set on {}.\n", character, fmt::join(intentions, ", or "));
  return out;
}

}  // namespace intrigue::cli
