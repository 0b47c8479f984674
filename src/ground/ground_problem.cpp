#include "intrigue/ground/ground_problem.hpp"

#include <tuple>

namespace intrigue {

std::optional<ActionId> GroundProblem::find(const ActionCall& call) const {
  const auto key = [](const Action& action) { return std::tie(action.declaration, action.arguments); };
  const auto wanted = std::tie(call.action, call.arguments);
  const auto found =
      std::partition_point(actions.begin(), actions.end(), [&](const Action& action) { return key(action) < wanted; });
  if (found == actions.end() || key(*found) != wanted) return {};
  return id_at<ActionId>(static_cast<std::size_t>(found - actions.begin()));
}

ActionCall GroundProblem::call(ActionId action) const {
  return {actions[action].declaration, actions[action].arguments};
}

std::string GroundProblem::name(ActionId action) const {
  return call_to_string(problem, problem.actions[actions[action].declaration].name, actions[action].arguments);
}

const std::string& GroundProblem::name(CharacterId who) const {
  return problem.entities[id_at<EntityId>(index(who))].name;
}

std::string fluent_name(const Problem& problem, const Code& code, const FluentKey& key, MindId mind) {
  std::string text;
  const std::size_t depth = code.minds[mind].depth;
  for (; mind != here; mind = code.minds[mind].rest) {
    text += "believes(" + problem.entities[id_at<EntityId>(index(code.minds[mind].first))].name + ", ";
  }
  text += call_to_string(problem, problem.properties[key.first].name, {key.second.begin(), key.second.end()});
  return text.append(depth, ')');
}

}  // namespace intrigue
