#include "intrigue/belief/scene.hpp"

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
  const Result<ActionId> action = possible_action(worlds, state_->now, call);
  if (!action) return action.diagnostics().front();
  state_->now = worlds.next(state_->now, *action);
  return worlds.faulted() ? std::optional(worlds.fault()) : std::nullopt;
}

Result<Value> Scene::ask(const Expr& expression) {
  const Result<Question> question = compile_question(*state_->problem, expression);
  return question ? answer(state_->worlds, state_->now, *question) : question.diagnostics();
}

}  // namespace intrigue
