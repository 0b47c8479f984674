// plan.cpp: the `plan` command.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "intrigue/search/report.hpp"
#include "json.hpp"
#include "mind_options.hpp"
#include "planning.hpp"
#include "story_options.hpp"

namespace intrigue::cli {
namespace {

enum class Format : std::uint8_t { text, line, tree, json };

struct PlanArguments {
  std::string file;
  Format format = Format::text;
  TextOptions text;
  SearchOptions options;
};

std::string found_text(const SearchResult& result, TextOptions options) {
  const Story& story = result.stories.front();
  std::string out = to_text(story, options);
  out += fmt::format("{}{}; {}.\n", counted(story.steps.size(), "step"),
                     result.shortest_proved ? ", proved shortest" : "", to_string(result.limits));
  if (const int depth = reason_depth(story); options.reasons > 0 && depth > options.reasons) {
    out += fmt::format("The reasons go deeper: --reasons {} shows them all.\n", depth);
  }
  return out;
}

/// Advice for when there is no story, if anyone has been given traits.
std::string personality_hint(const GroundProblem& problem, const MindOptions& options) {
  const auto has_traits = [](const Temperament& temperament) { return temperament.traits != Temperament().traits; };
  const bool is_given = !options.traits.empty() || std::ranges::any_of(declared(problem).temperaments, has_traits);
  if (!is_given || std::isinf(options.tolerance.value_or(0))) return {};
  return "Traits can rule out every story. A higher --tolerance relaxes them.\n";
}

std::string result_text(const SearchResult& result, const PlanArguments& arguments) {
  if (result.status == Progress::found) return found_text(result, arguments.text);
  if (result.status == Progress::none) {
    return fmt::format("No story exists that raises the author's utility from {} and reaches the goal of {}.\n{}.\n",
                       result.starting_utility, result.goal, "Proved for " + to_string(arguments.options.limits));
  }
  if (!result.stories.empty()) {
    return fmt::format("{}{} This story is valid, but a shorter one may exist.\n", found_text(result, arguments.text),
                       gave_up_message(result.shortfall, arguments.options.budget));
  }
  const bool spent = result.shortfall == Shortfall::time || result.shortfall == Shortfall::memory;
  return fmt::format(
      "{}\nA story may still exist. For a definite answer, give --author-limit, --character-limit and\n"
      "--epistemic-limit, or lower them{}.\n",
      gave_up_message(result.shortfall, arguments.options.budget),
      spent ? "; or allow more with --time-limit or --memory-limit" : "");
}

Planned plan_or_report(const PlanArguments& arguments) {
  SearchOptions options = arguments.options;
  const bool shows_feelings =
      arguments.format == Format::json || (arguments.format == Format::text && arguments.text.reasons > 0);
  if (!shows_feelings) options.mind.appraise = false;
  try {
    return plan_file(arguments.file, options);
  } catch (const BadInput& bad) {
    if (arguments.format == Format::json) print(bad_input_json(bad.diagnostics));
    throw;
  }
}

Exit run(const PlanArguments& arguments) {
  const Planned planned = plan_or_report(arguments);
  switch (arguments.format) {
    case Format::text:
      print(result_text(planned.result, arguments));
      if (planned.exit() == Exit::refuted) print(personality_hint(*planned.problem, arguments.options.mind));
      break;
    case Format::line:
      print_as_sabre(planned.result, arguments.options.budget, to_line);
      break;
    case Format::tree:
      print_as_sabre(planned.result, arguments.options.budget, to_tree);
      break;
    case Format::json:
      print(plan_json(planned));
      break;
  }
  return planned.exit();
}

}  // namespace

Command plan_command() {
  const auto arguments = std::make_shared<PlanArguments>();
  return {
      .name = "plan",
      .summary = "Find a story, with each character's reasons",
      .example = "intrigue plan heist.story --shortest --author-limit 8",
      .options = with_story_options(
          {problem_file(arguments->file),
           {"--shortest", "", "Prove that no story is shorter", flag(arguments->options.shortest)},
           {"--format", "FORMAT", "text (default), line, tree or json",
            choice(arguments->format,
                   {{"text", Format::text}, {"line", Format::line}, {"tree", Format::tree}, {"json", Format::json}})},
           {"--reasons", "N", "Levels of reasons in the text format (default 2; 0: steps only)",
            whole_number(0, largest_limit + 1,
                         [&text = arguments->text](std::int64_t n) { text.reasons = static_cast<int>(n); })},
           no_feelings(arguments->options.mind)},
          arguments->options),
      .run = [arguments] { return run(*arguments); }};
}

}  // namespace intrigue::cli
