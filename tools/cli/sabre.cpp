#include "sabre.hpp"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "intrigue/search/report.hpp"
#include "intrigue/version.hpp"
#include "planning.hpp"
#include "story_options.hpp"

namespace intrigue::cli {
namespace {

struct SabreArguments {
  std::string file;
  bool help = false;
  bool verbose = false;
  SearchOptions options{.mind = {.appraise = false}};
  // These choose Sabre's strategy. They are only echoed.
  std::string method = "best-first";
  std::string cost = "temporal";
  std::string heuristic = "relaxed plan";
  std::optional<double> cost_weight;
  std::optional<double> heuristic_weight;
  bool pruning = true;
};

std::vector<Option> flags(SabreArguments& to) {
  Limits& limits = to.options.limits;
  Budget& budget = to.options.budget;
  const std::string ignored = "Accepted; changes nothing";
  return {
      {"-p", "PATH", "The problem; - is standard input", text(to.file)},
      {"-g", "X", "The author utility to reach", number(to.options.goal)},
      {"-atl", "N", "Most actions in the story", author_limit(limits.author)},
      {"-ctl", "N", "Most actions in a character's plan", nested_limit(limits.character)},
      {"-el", "N", "Deepest level of plans within plans", nested_limit(limits.epistemic)},
      {"-vl", "N", "Most nodes visited (0: any number)", count(budget.nodes_visited)},
      {"-gl", "N", "Most nodes generated (0: any number)", count(budget.nodes_generated)},
      {"-tl", "MS", "Most milliseconds (default 60000; 0: any number)", milliseconds(budget.time)},
      {"-v", "", "Print settings, statistics and explanations", flag(to.verbose)},
      {"-help", "", "Print this help", flag(to.help)},
      {"-m", "METHOD", ignored,
       choice(to.method, {{"bf", "best-first"}, {"ef", "explanation-first"}, {"gf", "goal-first"}})},
      {"-c", "COST", ignored, choice(to.cost, {{"t", "temporal"}, {"x", "explanation"}, {"n", "size"}, {"0", "0"}})},
      {"-h", "NAME", ignored,
       choice(to.heuristic,
              {{"rp", "relaxed plan"}, {"h+", "sum graph"}, {"hmax", "max graph"}, {"r", "reachability"}, {"0", "0"}})},
      {"-cw", "X", ignored, number(to.cost_weight)},
      {"-hw", "X", ignored, number(to.heuristic_weight)},
      {"-ep", "y|n", ignored,
       one_of({"y", "n", "yes", "no", "t", "f", "true", "false", "1", "0"},
              [&to](std::size_t position) { to.pruning = position % 2 == 0; })},
  };
}

const Option* find_flag(const std::vector<Option>& options, const std::string& word) {
  const auto found = std::ranges::find(options, absl::AsciiStrToLower(word), &Option::name);
  return found == options.end() ? nullptr : &*found;
}

/// CLI11 cannot read these: they have one dash and several letters.
void read_flags(const std::vector<Option>& options, const std::vector<std::string>& words) {
  std::set<const Option*> seen;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const Option* option = find_flag(options, *word);
    if (option == nullptr) throw bad_usage(fmt::format("There is no flag \"{}\".", *word), "See: intrigue -help");
    if (!seen.insert(option).second) throw bad_usage(fmt::format("{} is given twice.", option->name));
    if (!option->is_flag() && ++word == words.end()) {
      throw bad_usage(fmt::format("{} takes {}.", option->name, option->reader.expected));
    }
    if (const auto complaint = option->accept(*word)) throw bad_usage(*complaint);
  }
}

std::string usage(const std::vector<Option>& options) {
  std::string out = "Usage: intrigue -p PATH [FLAGS]\nPlans and prints as Sabre does. See also: intrigue --help\n\n";
  for (const Option& option : options) {
    out += fmt::format("  {:<11} {}\n", option.name + ' ' + option.value_name, option.help);
  }
  return out + "\nExample:\n  intrigue -p heist.txt -g 1 -atl 5 -ctl 5 -el 2\n";
}

using Rows = std::vector<std::pair<std::string, std::string>>;

std::string block(const std::string& title, const Rows& rows) {
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size() + 1);
  std::string out = title + '\n';
  for (const auto& [key, value] : rows) out += fmt::format("  {:<{}} {}\n", key + ':', width, value);
  return out;
}

std::string size_block(const std::string& title, const Problem& problem, const GroundSize& size) {
  return block(title + ": " + problem.name, {{"characters", std::to_string(problem.character_count)},
                                             {"entities", std::to_string(problem.entities.size())},
                                             {"fluents", std::to_string(size.fluents)},
                                             {"actions", std::to_string(size.actions)},
                                             {"triggers", std::to_string(size.triggers)}});
}

/// `1m1s500ms`.
std::string duration_text(std::chrono::milliseconds time) {
  constexpr std::array<std::pair<const char*, std::int64_t>, 5> units{
      {{"d", 86'400'000}, {"h", 3'600'000}, {"m", 60'000}, {"s", 1'000}, {"ms", 1}}};
  std::string out;
  std::int64_t left = time.count();
  for (const auto& [unit, size] : units) {
    if (left >= size) out += fmt::format("{}{}", left / size, unit);
    left %= size;
  }
  return out.empty() ? "0ms" : out;
}

std::string settings_block(const SabreArguments& arguments, const Problem& problem, const SearchResult& result) {
  const Limits& limits = arguments.options.limits;
  const Budget& budget = arguments.options.budget;
  const auto bound = [](std::uint64_t nodes) { return nodes == 0 ? "unlimited" : std::to_string(nodes); };
  const auto limit = [](int value) { return value == no_limit ? "unlimited" : std::to_string(value); };
  const auto weighted = [](const std::string& name, std::optional<double> weight) {
    return weight.value_or(1) == 1 ? name : fmt::format("{} * {:#}", name, *weight);
  };
  return block("Heuristic Progression Search:",
               {{"problem", problem.name},
                {"starting utility", to_string(problem, Value::number(result.starting_utility))},
                {"goal utility", to_string(problem, Value::number(result.goal))},
                {"method", arguments.method},
                {"cost", weighted(arguments.cost, arguments.cost_weight)},
                {"heuristic", weighted(arguments.heuristic, arguments.heuristic_weight)},
                {"explanation pruning", arguments.pruning ? "true" : "false"},
                {"search limit", bound(budget.nodes_visited)},
                {"space limit", bound(budget.nodes_generated)},
                {"time limit", budget.time.count() == 0 ? "unlimited" : duration_text(budget.time)},
                {"author temporal limit", limit(limits.author)},
                {"character limit", limit(limits.character)},
                {"epistemic limit", limit(limits.epistemic)}});
}

std::string verbose_text(const SabreArguments& arguments, const Planned& planned) {
  const SearchResult& result = planned.result;
  std::string out = fmt::format("The Intrigue Narrative Planner v{} by the Intrigue authors\n", version());
  if (planned.problem) {
    const Problem& problem = declared(*planned.problem);
    out += size_block("Problem", problem, {problem.properties.size(), problem.actions.size(), problem.triggers.size()});
    out += size_block("Compiled Problem", problem, size_of(*planned.problem));
    out += settings_block(arguments, problem, result);
  }
  const bool found = result.status == Progress::found;
  Rows rows{{"solution", found ? "true" : "false"}};
  if (found) {
    rows.emplace_back("utility achieved",
                      to_string(declared(*planned.problem), Value::number(result.stories.front().utility_after)));
  }
  rows.emplace_back("nodes visited", std::to_string(result.stats.nodes_visited));
  rows.emplace_back("nodes generated", std::to_string(result.stats.nodes_generated));
  rows.emplace_back("time", duration_text(std::chrono::floor<std::chrono::milliseconds>(planned.timings.search)));
  return out + block("Result: " + sabre_message(result), rows) + (found ? to_tree(result.stories.front()) : "");
}

/// Sabre's line, then the source line and suggestion that follow our own.
std::string error_text(const Diagnostic& diagnostic) {
  std::string ours = to_string(diagnostic);
  if (diagnostic.severity != Severity::error) return ours;
  const std::string rest = ours.substr(ours.find('\n'));
  if (diagnostic.line == 0) {
    return fmt::format("Error: {}{}{}{}", diagnostic.file, diagnostic.file.empty() ? "" : ": ", diagnostic.message,
                       rest);
  }
  return fmt::format("Error: {} (at line {}, character {}){}", diagnostic.message, diagnostic.line, diagnostic.column,
                     rest);
}

Exit run(const std::vector<std::string>& words) {
  SabreArguments arguments;
  const std::vector<Option> options = flags(arguments);
  read_flags(options, words);
  if (arguments.help) {
    print(usage(options));
    return Exit::success;
  }
  if (arguments.file.empty()) throw bad_usage("No problem is given.", "Name its file with -p PATH.");

  const Planned planned = plan_file(arguments.file, arguments.options);
  if (arguments.verbose) {
    print(verbose_text(arguments, planned));
    const Limits& given = arguments.options.limits;
    if (planned.result.status == Progress::found && (given.character == no_limit || given.epistemic == no_limit)) {
      tell(fmt::format("Found with {}.\n", to_string(planned.result.limits)));
    }
  } else {
    print_as_sabre(planned.result, arguments.options.budget, to_line);
  }
  return planned.exit();
}

}  // namespace

bool wants_sabre(const std::vector<std::string>& arguments) {
  if (arguments.empty() || (arguments.size() == 1 && arguments.front() == "-h")) return false;
  SabreArguments unused;
  return find_flag(flags(unused), arguments.front()) != nullptr;
}

Exit run_as_sabre(const std::vector<std::string>& arguments) {
  try {
    return run(arguments);
  } catch (const BadInput& bad) {
    for (const Diagnostic& diagnostic : bad.diagnostics) tell(error_text(diagnostic));
    return Exit::bad_input;
  }
}

}  // namespace intrigue::cli
