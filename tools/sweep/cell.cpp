#include "cell.hpp"

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "cli/story_options.hpp"
#include "intrigue/lang/parse.hpp"
#include "intrigue/search/report.hpp"
#include "intrigue/search/story_search.hpp"

namespace intrigue::sweep {
namespace {

Fields failed(const Diagnostic& error) { return {{"status", "error"}, {"message", "error: " + error.message}}; }

/// What a `SearchResult` and a `Space` have in common.
Fields outcome(const auto& result, const std::string& status) {
  if (result.error) return failed(*result.error);
  return {{"status", status},
          {"shortfall", to_string(result.shortfall)},
          {"used_goal", fmt::to_string(result.goal)},
          {"used_character_limit", fmt::to_string(result.limits.character)},
          {"used_epistemic_limit", fmt::to_string(result.limits.epistemic)},
          {"nodes_visited", fmt::to_string(result.stats.nodes_visited)},
          {"nodes_generated", fmt::to_string(result.stats.nodes_generated)},
          {"ms", fmt::format("{:.3f}", std::chrono::duration<double, std::milli>(result.stats.time).count())},
          {"bytes", fmt::to_string(result.stats.peak_bytes)}};
}

Fields describe(const SearchResult& result) {
  const char* unfound = result.status == Progress::none ? "none" : "gave_up";
  Fields fields = outcome(result, result.status == Progress::found ? "found" : unfound);
  if (!result.stories.empty()) fields["length"] = fmt::to_string(result.stories.front().steps.size());
  return fields;
}

Fields describe(const Space& space) {
  Fields fields = outcome(space, space.complete() ? "complete" : "gave_up");
  if (space.depths.empty()) return fields;
  const SpaceDepth& last = space.depths.back();
  fields.insert({{"depth_finished", fmt::to_string(last.depth)},
                 {"sequences", last.sequences},
                 {"explained", last.explained},
                 {"goals", last.goals},
                 {"nodes", fmt::to_string(last.nodes)},
                 {"worlds", fmt::to_string(last.worlds)}});
  return fields;
}

/// Takes any number of what `reader` takes, a space apart.
cli::Reader several(const cli::Reader& reader) {
  return {[read = reader.read](const std::string& value) {
            return std::ranges::all_of(std::vector<std::string>(absl::StrSplit(value, ' ')), read);
          },
          reader.expected};
}

}  // namespace

std::vector<Axis> work_axes(Work& work) {
  SearchOptions& search = work.options.search;
  Fields defaults{{"seed", fmt::to_string(search.seed)},
                  {"time_limit", fmt::to_string(search.budget.time.count())},
                  {"memory_limit", fmt::to_string(search.budget.memory_bytes >> 20U)},
                  {"scoring", "signed"},
                  {"beliefs", "history"}};
  std::vector<Axis> axes{
      {"workload",
       cli::choice(work.workload,
                   {{"plan", Workload::plan}, {"shortest", Workload::shortest}, {"space", Workload::space}}),
       "plan"},
      {"depth", cli::small_count(work.options.depth, most_story_steps), fmt::to_string(work.options.depth)},
      {"emotions", cli::choice(search.mind.emotions, {{"true", true}, {"false", false}})},
      {"commitment", cli::choice(search.mind.commitment, {{"true", true}, {"false", false}}), "false"},
      {"ungated", cli::choice(search.mind.ungated, {{"true", true}, {"false", false}}), "false"}};
  for (const cli::Option& option : cli::with_story_options({}, search)) {
    if (option.is_flag()) continue;
    const std::string column = absl::StrReplaceAll(option.name, {{"--", ""}, {"-", "_"}});
    axes.push_back(
        {column, option.repeatable ? several(option.reader) : option.reader, defaults[column], option.repeatable});
  }
  return axes;
}

std::vector<Axis> generator_axes(GenerateOptions& options) {
  const auto things = [](const char* name, std::uint32_t& target) {
    return Axis{name, cli::small_count(target, most_generated_things), fmt::to_string(target)};
  };
  const auto store_items = [&options](std::int64_t items) { options.items = static_cast<std::uint32_t>(items); };
  const auto read_layers = [&layers = options.wrong_beliefs](const std::string& value) {
    layers.clear();
    return std::ranges::all_of(std::vector<std::string>(absl::StrSplit(value, ' ')), [&](const std::string& part) {
      return cli::small_count(layers.emplace_back(), most_generated_things).read(part);
    });
  };
  std::vector<Axis> axes{things("agents", options.agents),
                         things("locations", options.locations),
                         {"items", cli::whole_number(0, most_generated_things, store_items)},
                         things("goals", options.goals),
                         things("near_goals", options.near_goals),
                         things("belief_depth", options.belief_depth),
                         {"wrong_beliefs",
                          {read_layers, fmt::format("whole numbers up to {}", most_generated_things)},
                          fmt::to_string(fmt::join(options.wrong_beliefs, " "))},
                         {"seed", cli::count(options.seed), fmt::to_string(options.seed)}};
  for (Axis& axis : axes) axis.column.insert(0, generator_prefix);
  return axes;
}

void store(const Fields& settings, const std::vector<Axis>& axes) {
  for (const Axis& axis : axes) {
    if (const auto found = settings.find(axis.column); found != settings.end()) axis.reader.read(found->second);
  }
}

const std::vector<std::string>& setting_columns() {
  static const std::vector<std::string> columns = [] {
    std::vector<std::string> names{"problem", "content"};
    GenerateOptions options;
    Work work;
    for (const Axis& axis : generator_axes(options)) names.push_back(axis.column);
    for (const Axis& axis : work_axes(work)) names.push_back(axis.column);
    return names;
  }();
  return columns;
}

const std::vector<std::string>& result_columns() {
  static const std::vector<std::string> columns = absl::StrSplit(
      "status shortfall length depth_finished sequences explained goals nodes worlds nodes_visited nodes_generated ms "
      "bytes used_goal used_character_limit used_epistemic_limit message",
      ' ');
  return columns;
}

Result<GroundProblemPtr> load(const Source& source, const std::atomic<bool>& cancel) {
  Result<Problem> problem = parse_problem(source);
  if (!problem) return problem.diagnostics();
  Result<GroundProblemPtr> grounded = ground(std::move(*problem), {.should_stop = [&cancel] { return cancel.load(); }});
  if (!grounded) return grounded;
  std::vector<Diagnostic> warnings = problem.diagnostics();
  warnings.insert(warnings.end(), grounded.diagnostics().begin(), grounded.diagnostics().end());
  return {*grounded, std::move(warnings)};
}

Fields run(const Cell& cell, const std::atomic<bool>& cancel) {
  const Result<GroundProblemPtr> problem = load(*cell.source, cancel);
  if (!problem) return failed(problem.diagnostics().front());
  Work work;
  store(cell.settings, work_axes(work));
  SearchOptions& search = work.options.search;
  search.budget.cancel = &cancel;
  search.mind.appraise = false;
  search.shortest = work.workload == Workload::shortest;
  if (work.workload == Workload::space) return describe(measure_space(*problem, work.options));
  return describe(plan(*problem, search));
}

}  // namespace intrigue::sweep
