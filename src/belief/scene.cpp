#include "intrigue/belief/scene.hpp"

#include <fmt/format.h>

#include "intrigue/belief/obstacle.hpp"
#include "intrigue/ground/question.hpp"

namespace intrigue {

class Scene::State {
 public:
  State(GroundProblemPtr ground, BeliefModel model) : problem(std::move(ground)), worlds(*problem, model) {}

  GroundProblemPtr problem;
  Worlds worlds;
  WorldId now = worlds.start();
};

Scene::Scene(GroundProblemPtr problem, BeliefModel model)
    : state_(std::make_unique<State>(std::move(problem), model)) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

std::optional<Diagnostic> Scene::act(const ActionCall& call) {
  Worlds& worlds = state_->worlds;
  const Problem& problem = state_->problem->problem;
  const std::optional<std::string> why = obstacle(worlds, state_->now, call);
  const std::optional<ActionId> action = state_->problem->find(call);
  if (action && !why) state_->now = worlds.next(state_->now, *action);
  if (worlds.faulted()) return worlds.fault();
  if (!why) return {};
  return Diagnostic{.message =
                        fmt::format("{} cannot happen: {}",
                                    call_to_string(problem, problem.actions[call.action].name, call.arguments), *why)};
}

Result<Value> Scene::ask(const Expr& expression) {
  const Result<Question> question = compile_question(*state_->problem, expression);
  if (!question) return question.diagnostics();
  const Value value = state_->worlds.reader(state_->now, question->code).value(question->term);
  if (state_->worlds.faulted()) return state_->worlds.fault();
  return value;
}

}  // namespace intrigue
