// ask.cpp: the `ask` command.
#include <memory>

#include "intrigue/belief/scene.hpp"
#include "intrigue/lang/parse.hpp"
#include "job.hpp"
#include "json.hpp"
#include "story_options.hpp"

namespace intrigue::cli {
namespace {

struct AskArguments {
  std::string file;
  std::string expression;
  std::optional<std::string> after;
  bool json = false;
  SearchOptions options;
};

std::string answer(const AskArguments& arguments) {
  Job job(arguments.options);
  const GroundProblemPtr grounded = job.load_problem(arguments.file);
  const Problem& problem = declared(*grounded);
  const Expr question = job.take(parse_expression(problem, {.name = "<expression>", .text = arguments.expression}));
  Scene scene(grounded, arguments.options.beliefs);
  if (arguments.after) {
    job.play(job.load_story(problem, *arguments.after), [&](const ActionCall& call) { return scene.act(call); });
  }
  const Value value = job.take(scene.ask(question));
  return arguments.json ? value_json(problem, value) : to_string(problem, value) + '\n';
}

Exit run(const AskArguments& arguments) {
  try {
    print(answer(arguments));
    return Exit::success;
  } catch (const GaveUp& stop) {
    if (arguments.json) print(gave_up_json("value", stop.shortfall));
    tell(gave_up_message(stop.shortfall, arguments.options.budget) + '\n');
    return Exit::gave_up;
  }
}

}  // namespace

Command ask_command() {
  const auto arguments = std::make_shared<AskArguments>();
  return {.name = "ask",
          .summary = "Print the value of an expression, in the world or in any mind",
          .example = "echo 'leave(Guard)' | intrigue ask heist.story --after - 'believes(Guard, at(Key))'",
          .options = with_load_options(
              {problem_file(arguments->file),
               {"EXPR", "", "An expression in the problem's language", text(arguments->expression), true},
               after_story(arguments->after),
               json_format(arguments->json)},
              arguments->options),
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace intrigue::cli
