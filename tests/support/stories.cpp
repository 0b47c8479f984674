#include "support/stories.hpp"

namespace intrigue::testing {

GroundProblemPtr load(std::string text) { return must(ground(must(parse_problem({"test.txt", std::move(text)})))); }

GroundProblemPtr load_file(const std::filesystem::path& path) {
  return must(ground(must(parse_problem(must(read_source(path))))));
}

std::vector<ActionCall> calls(const GroundProblemPtr& problem, std::string text) {
  return must(parse_story(declared(*problem), {"story", std::move(text)}));
}

std::vector<ActionCall> calls(const Story& story) {
  std::vector<ActionCall> result;
  result.reserve(story.steps.size());
  for (const Step& step : story.steps) result.push_back(step.call);
  return result;
}

Played::Played(GroundProblemPtr problem, std::string actions, BeliefModel model)
    : problem_(std::move(problem)), scene_(problem_, model) {
  if (!actions.empty()) play(std::move(actions));
}

void Played::play(std::string actions) {
  for (const ActionCall& call : calls(problem_, std::move(actions))) {
    if (const auto error = scene_.act(call)) FAIL(to_string(*error));
  }
}

std::string Played::ask(std::string expression) {
  const Problem& problem = declared(*problem_);
  return to_string(problem, must(scene_.ask(must(parse_expression(problem, {"question", std::move(expression)})))));
}

}  // namespace intrigue::testing
