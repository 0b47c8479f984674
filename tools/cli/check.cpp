// check.cpp: the `check` command.
#include "intrigue/search/check.hpp"

#include <fmt/format.h>

#include <memory>

#include "intrigue/search/report.hpp"
#include "job.hpp"
#include "json.hpp"
#include "mind_options.hpp"
#include "story_options.hpp"

namespace intrigue::cli {
namespace {

struct CheckArguments {
  std::string file;
  std::optional<std::string> story;
  bool json = false;
  SearchOptions options;
};

std::string problem_text(const GroundProblem& problem) {
  const GroundSize size = size_of(problem);
  return fmt::format("The problem is valid: {}, {}, {} and {} after grounding.\n",
                     counted(declared(problem).character_count, "character"), counted(size.fluents, "fluent"),
                     counted(size.actions, "action"), counted(size.triggers, "trigger"));
}

std::string valid_text(const CheckResult& result) {
  std::string out = fmt::format("{}The story is valid: {}; {}.\n", to_text(result.story),
                                counted(result.story.steps.size(), "step"), to_string(result.limits));
  std::vector<std::string> needless;
  needless.reserve(result.needless_steps.size());
  for (const std::size_t step : result.needless_steps) {
    needless.push_back(fmt::format("step {}, {}", step + 1, result.story.steps[step].action));
  }
  if (!needless.empty()) out += fmt::format("Note: it is also valid without {}.\n", fmt::join(needless, " and "));
  if (!result.needless_steps_known) out += "Note: the budget ran out while looking for needless steps.\n";
  return out;
}

std::string invalid_text(const CheckResult& result, const Problem& problem, const StoryFile& story) {
  std::string where;
  if (names_a_step(result.verdict)) {
    const ActionCall& call = story.calls[result.step];
    where = fmt::format(" at step {}, {} ({}:{})", result.step + 1,
                        call_to_string(problem, problem.actions[call.action].name, call.arguments), story.source.name,
                        diagnose(Severity::error, story.source, call.span, {}).line);
  }
  return fmt::format("The story is not valid{}.\n{}\n", where, result.reason);
}

Exit check(Job& job, const CheckArguments& arguments) {
  const GroundProblemPtr problem = job.load_problem(arguments.file);
  // With no story, checking the empty one finds what breaks at the start, such as endless triggers.
  const StoryFile story = arguments.story ? job.load_story(declared(*problem), *arguments.story) : StoryFile{};
  const CheckResult result = check_story(problem, story.calls, job.begin_search());
  const Timings timings = job.timings();
  if (result.error) throw BadInput{{*result.error}};
  if (result.verdict == Verdict::gave_up) {
    if (!result.reason.empty()) {
      tell(
          fmt::format("Step {}: {}\nHigher limits were being tried. Give --character-limit and --epistemic-limit for "
                      "a verdict.\n",
                      result.step + 1, result.reason));
    }
    if (!arguments.json) throw GaveUp{result.shortfall};
    print(check_json(result, timings, job.warnings()));
    return Exit::gave_up;
  }

  if (!arguments.story) {
    print(arguments.json ? problem_json(*problem, timings, job.warnings()) : problem_text(*problem));
    return Exit::success;
  }
  const bool valid = result.verdict == Verdict::valid;
  if (arguments.json) {
    print(check_json(result, timings, job.warnings()));
  } else {
    print(valid ? valid_text(result) : invalid_text(result, declared(*problem), story));
  }
  return valid ? Exit::success : Exit::refuted;
}

Exit run(const CheckArguments& arguments) {
  Job job(arguments.options);
  try {
    return check(job, arguments);
  } catch (const GaveUp& stop) {
    print(arguments.json ? gave_up_json("valid", stop.shortfall)
                         : gave_up_message(stop.shortfall, arguments.options.budget) + " There is no verdict.\n");
    return Exit::gave_up;
  } catch (const BadInput& bad) {
    if (arguments.json) print(bad_input_json(bad.diagnostics));
    throw;
  }
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {
      .name = "check",
      .summary = "Check a problem, or a story for it",
      .example = "intrigue plan heist.story --format line | intrigue check heist.story -",
      .options = with_story_options({problem_file(arguments->file),
                                     {"STORY", "", "The story's actions; - is standard input", text(arguments->story)},
                                     json_format(arguments->json),
                                     no_feelings(arguments->options.mind)},
                                    arguments->options),
      .run = [arguments] { return run(*arguments); }};
}

}  // namespace intrigue::cli
