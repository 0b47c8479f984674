// belief/scene.hpp: plays actions and answers questions about any mind.
#pragma once

#include <memory>
#include <optional>

#include "intrigue/belief/model.hpp"
#include "intrigue/ground/ground.hpp"

namespace intrigue {

/// A story in progress, from the problem's initial state. Nobody needs a reason here. Use from one thread at a time.
class Scene {
 public:
  explicit Scene(GroundProblemPtr problem, BeliefModel model = BeliefModel::history);
  Scene(Scene&&) noexcept;
  Scene& operator=(Scene&&) noexcept;
  ~Scene();

  /// Takes the action. If it cannot happen now, nothing changes and the error says why.
  [[nodiscard]] std::optional<Diagnostic> act(const ActionCall& call);

  /// The value of an expression from `parse_expression`, with beliefs nested to any depth.
  Result<Value> ask(const Expr& expression);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace intrigue
