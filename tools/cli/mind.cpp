// mind.cpp: the `mind` command.
#include "mind.hpp"

#include <fmt/core.h>

#include <memory>

#include "intrigue/mind/psyche.hpp"
#include "intrigue/search/report.hpp"
#include "intrigue/search/report_feelings.hpp"
#include "job.hpp"
#include "json.hpp"
#include "story_options.hpp"

namespace intrigue::cli {
namespace {

struct MindArguments {
  std::string file;
  std::string character;
  std::optional<std::string> after;
  std::uint64_t top = 10;
  bool json = false;
  SearchOptions options;
};

template <class T>
T take(Job& job, const Psyche& psyche, Result<T> answer) {
  if (psyche.shortfall() != Shortfall::none) throw GaveUp{psyche.shortfall()};
  return job.take(std::move(answer));
}

void portray(Job& job, const MindArguments& arguments, Portrait& portrait) {
  const GroundProblemPtr problem = job.load_problem(arguments.file);
  const StoryFile story = arguments.after ? job.load_story(declared(*problem), *arguments.after) : StoryFile{};
  const SearchOptions options = job.begin_search();
  // Checking the empty story finds what is wrong with the options, so that no step is blamed for it.
  if (const auto error = check_story(problem, {}, options).error) throw BadInput{{*error}};
  Psyche psyche(problem, options);
  job.play(story, [&](const ActionCall& call) { return psyche.act(call); });
  portrait.emotions = take(job, psyche, psyche.emotions(arguments.character));
  portrait.plans = take(job, psyche, psyche.rank_plans(arguments.character));
}

std::string portrait_text(const Portrait& portrait, std::size_t top) {
  const std::string& name = portrait.character;
  if (!portrait.emotions) return {};
  std::string out = portrait.emotions->empty() ? name + " feels nothing.\n" : feelings_text(name, *portrait.emotions);
  if (!portrait.plans) return out;
  const std::span<const RatedPlan> plans = *portrait.plans;
  if (plans.empty()) return out + fmt::format("\n{} has no plan.\n", name);
  out += fmt::format("\n{} has {}, best first:\n{}", name, counted(plans.size(), "plan"),
                     ranking_text(plans.first(std::min(top, plans.size()))));
  if (plans.size() > top) out += fmt::format("--top {} shows them all.\n", plans.size());
  return out;
}

Exit run(const MindArguments& arguments) {
  Job job(arguments.options);
  Portrait portrait{arguments.character};
  try {
    portray(job, arguments, portrait);
  } catch (const GaveUp& stop) {
    portrait.shortfall = stop.shortfall;
  } catch (const BadInput& bad) {
    if (arguments.json) print(bad_input_json(bad.diagnostics));
    throw;
  }
  print(arguments.json ? mind_json(portrait, job.warnings()) : portrait_text(portrait, arguments.top));
  if (portrait.shortfall == Shortfall::none) return Exit::success;
  tell(fmt::format("{} The plans were not ranked: a lower --character-limit may help.\n",
                   gave_up_message(portrait.shortfall, arguments.options.budget)));
  return Exit::gave_up;
}

}  // namespace

Command mind_command() {
  const auto arguments = std::make_shared<MindArguments>();
  std::vector<Option> options =
      with_fixed_limits({problem_file(arguments->file),
                         {"CHARACTER", "", "Whose mind to read", text(arguments->character), true},
                         after_story(arguments->after),
                         {"--top", "N", "Most plans in the text format (default 10)", count(arguments->top)},
                         json_format(arguments->json)},
                        arguments->options);
  set_help(options, {"--goal", "--author-limit", "--seed", "--commitment", "--no-commitment"},
           "Accepted, but changes nothing");
  return {.name = "mind",
          .summary = "Show what a character feels, and rank their plans",
          .example = "intrigue mind toms_tale.story Tom --emotions --personality Tom:A=1",
          .options = std::move(options),
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace intrigue::cli
