// space.cpp: the `space` command.
#include "intrigue/search/space.hpp"

#include <fmt/core.h>

#include <memory>

#include "intrigue/search/report.hpp"
#include "job.hpp"
#include "json.hpp"
#include "story_options.hpp"

namespace intrigue::cli {
namespace {

enum class Format : std::uint8_t { text, csv, json, graphml, dot };

struct SpaceArguments {
  std::string file;
  Format format = Format::text;
  bool executable_only = false;
  SpaceOptions options;
};

Space measure(Job& job, const SpaceArguments& arguments) {
  SpaceOptions options = arguments.options;
  options.explain = !arguments.executable_only;
  options.keep_graph = arguments.format == Format::graphml || arguments.format == Format::dot;
  try {
    const GroundProblemPtr problem = job.load_problem(arguments.file);
    options.search = job.begin_search();
    return measure_space(problem, options);
  } catch (const GaveUp& stop) {
    return {.shortfall = stop.shortfall, .limits = options.search.limits};
  }
}

std::string written(const Space& space, Format format, const Job& job) {
  switch (format) {
    case Format::csv:
      return to_csv(space.depths);
    case Format::json:
      return space_json(space, job.timings(), job.warnings());
    case Format::graphml:
      return to_graphml(space.graph);
    case Format::dot:
      return to_dot(space.graph);
    case Format::text:
      break;
  }
  if (space.depths.empty()) return {};
  return fmt::format("{}Goal {}; {}.\n", to_text(space.depths), space.goal, to_string(space.limits));
}

Exit run(const SpaceArguments& arguments) {
  Job job(arguments.options.search);
  const Space space = measure(job, arguments);
  if (space.error) throw BadInput{{*space.error}};
  print(written(space, arguments.format, job));
  if (space.complete()) return Exit::success;
  tell(fmt::format("{} Depth {} was not finished.\n", gave_up_message(space.shortfall, arguments.options.search.budget),
                   space.depths.size()));
  return Exit::gave_up;
}

}  // namespace

Command space_command() {
  const auto arguments = std::make_shared<SpaceArguments>();
  std::vector<Option> options = with_fixed_limits(
      {problem_file(arguments->file),
       {"--depth", "N", "The longest sequences to count", small_count(arguments->options.depth, most_story_steps),
        true},
       {"--executable-only", "", "Look for no reasons", flag(arguments->executable_only)},
       {"--format", "FORMAT", "The table as text (default), csv or json; or the graph as graphml or dot",
        choice(arguments->format, {{"text", Format::text},
                                   {"csv", Format::csv},
                                   {"json", Format::json},
                                   {"graphml", Format::graphml},
                                   {"dot", Format::dot}})}},
      arguments->options.search);
  set_help(options, {"--author-limit"}, "Accepted, but --depth takes its place");
  return {.name = "space",
          .summary = "Count the executable and the explained sequences of each length",
          .example = "intrigue space heist.story --depth 4 --beliefs state-graph",
          .options = std::move(options),
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace intrigue::cli
