#include "intrigue/play/world.hpp"

#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "intrigue/belief/obstacle.hpp"
#include "intrigue/ground/question.hpp"
#include "intrigue/lang/parse.hpp"
#include "play/history.hpp"

namespace intrigue {
namespace {

using play::Turn;

Source source_of(std::string_view text) { return {"<text>", std::string(text)}; }

std::shared_ptr<Turn> turn_after(const std::shared_ptr<Turn>& earlier, WorldId world) {
  auto turn = std::make_shared<Turn>();
  turn->earlier = earlier;
  turn->length = earlier ? earlier->length + 1 : 0;
  turn->world = world;
  turn->era = earlier ? earlier->era : 0;
  return turn;
}

Result<Question> question_of(const GroundProblem& problem, std::string_view text) {
  const Result<Expr> expression = parse_expression(problem.problem, source_of(text));
  return expression ? compile_question(problem, *expression) : expression.diagnostics();
}

Result<Setting> setting_of(const GroundProblem& problem, std::string_view fluent_text, std::string_view value_text) {
  const Result<Expr> target = parse_expression(problem.problem, source_of(fluent_text));
  const Result<Value> value = play::parse_value(problem.problem, value_text);
  if (!target || !value) return target ? value.diagnostics() : target.diagnostics();
  Setting setting{.mind = {}, .fluent = {}, .value = *value};
  const Expr* expr = &*target;
  for (; expr->op == Op::believes; expr = &expr->operands[1]) {
    setting.mind.push_back(id_at<CharacterId>(index(expr->operands[0].value.as_entity())));
  }
  if (expr->op != Op::fluent) {
    return Diagnostic{.message = fmt::format("{} is not a fluent, or a belief about one", fluent_text)};
  }
  const TypeId type = problem.problem.properties[expr->property].type;
  const std::vector<Value>& members = problem.problem.types[type].members;
  if (value->is_unknown() ? type == boolean_type
                          : (type == number_type ? !value->is_number() : std::ranges::count(members, *value) == 0)) {
    return Diagnostic{.message = fmt::format("{} holds a {}, which {} is not", fluent_text,
                                             problem.problem.types[type].name, value_text)};
  }
  FluentKey key{expr->property, {}};
  for (const Expr& argument : expr->operands) key.second.push_back(argument.value);
  const auto id = problem.fluent_ids.find(key);
  if (id == problem.fluent_ids.end() ||
      (!problem.fluents[id->second].wide() &&
       !std::ranges::binary_search(problem.fluents[id->second].domain, *value, std::less()))) {
    return Diagnostic{
        .message = fmt::format("the problem was ground without room for {} to be {}", fluent_text, value_text),
        .suggestion = "Use ground_for_play, or name the property in GroundOptions::host_properties."};
  }
  setting.fluent = id->second;
  return setting;
}

}  // namespace

WorldId play::Stage::recall(Turn& turn) {
  if (worlds->faulted()) {
    worlds.emplace(*problem, BeliefModel::history);
    ++era;
  }
  std::vector<Turn*> stale;
  for (Turn* at = &turn; at != nullptr && at->era != era; at = at->earlier.get()) stale.push_back(at);
  for (; !stale.empty(); stale.pop_back()) {
    Turn& again = *stale.back();
    again.era = era;
    again.world = again.earlier ? again.earlier->world : worlds->start();
    if (again.edit) again.world = worlds->edited(again.world, *again.edit);
    if (again.action != no_action) again.world = worlds->next(again.world, again.action);
  }
  return turn.world;
}

std::string play::name_of(const GroundProblem& problem, const Setting& setting) {
  std::string text;
  for (const CharacterId who : setting.mind) text += fmt::format("believes({}, ", problem.name(who));
  text += fluent_name(problem.problem, problem.code, problem.fluents[setting.fluent].key, here);
  return text.append(setting.mind.size(), ')');
}

Result<Value> play::parse_value(const Problem& problem, std::string_view text) {
  // The language has no exponents, and a name starts with a letter.
  if (double number = 0; absl::SimpleAtod(std::string(text), &number) && std::isfinite(number))
    return Value::number(number);
  const Result<Expr> value = parse_expression(problem, source_of(text));
  if (!value) return value.diagnostics();
  if (value->op != Op::constant) return Diagnostic{.message = fmt::format("{} is not a plain value", text)};
  return value->value;
}

Result<GroundProblemPtr> ground_for_play(Problem problem) {
  GroundOptions options;
  for (std::size_t at = 0; at < problem.properties.size(); ++at)
    options.host_properties.push_back(id_at<PropertyId>(at));
  return ground(std::move(problem), options);
}

World::World(GroundProblemPtr problem)
    : stage_(std::make_shared<play::Stage>(std::move(problem))), now_(turn_after({}, stage_->worlds->start())) {}

const GroundProblemPtr& World::problem() const { return stage_->problem; }
std::string World::name(ActionId action) const { return problem()->name(action); }
std::size_t World::length() const { return now_->length; }

Result<ActionId> World::find(std::string_view action) const {
  const GroundProblem& ground = *problem();
  for (std::size_t at = stage_->action_ids.empty() ? 0 : ground.actions.size(); at < ground.actions.size(); ++at) {
    stage_->action_ids.emplace(name(id_at<ActionId>(at)), id_at<ActionId>(at));
  }
  if (const auto known = stage_->action_ids.find(std::string(action)); known != stage_->action_ids.end())
    return known->second;
  const Result<std::vector<ActionCall>> calls = parse_story(ground.problem, source_of(action));
  if (!calls) return calls.diagnostics();
  if (calls->size() != 1) return Diagnostic{.message = "expected one action, such as walk(Tom, Home)"};
  if (const std::optional<ActionId> id = ground.find(calls->front())) return *id;
  const WorldId now = stage_->recall(*now_);
  return possible_action(*stage_->worlds, now, calls->front());
}

std::optional<Diagnostic> World::apply(ActionId action) {
  const WorldId now = stage_->recall(*now_);
  Worlds& worlds = *stage_->worlds;
  if (index(action) >= problem()->actions.size()) return Diagnostic{.message = "no action has that id"};
  if (!worlds.possible(now, action)) {
    return possible_action(worlds, now, problem()->call(action)).diagnostics().front();
  }
  const WorldId world = worlds.next(now, action);
  if (worlds.faulted()) return worlds.fault();
  now_ = turn_after(now_, world);
  now_->action = action;
  return {};
}

std::optional<Diagnostic> World::apply(std::string_view action) {
  const Result<ActionId> id = find(action);
  return id ? apply(*id) : id.diagnostics().front();
}

std::optional<Diagnostic> World::set(std::string_view fluent, std::string_view value) {
  Result<Setting> setting = setting_of(*problem(), fluent, value);
  if (!setting) return setting.diagnostics().front();
  const WorldId now = stage_->recall(*now_);
  const WorldId world = stage_->worlds->edited(now, *setting);
  if (stage_->worlds->faulted()) return stage_->worlds->fault();
  now_ = turn_after(now_, world);
  now_->edit = std::make_unique<Setting>(std::move(*setting));
  return {};
}

void World::wait() { now_ = turn_after(now_, now_->world); }

bool World::undo() {
  if (!now_->earlier) return false;
  now_ = std::shared_ptr(now_->earlier);
  return true;
}

Result<Value> World::ask(std::string_view expression) {
  const Result<Question> question = question_of(*problem(), expression);
  const WorldId now = stage_->recall(*now_);
  return question ? answer(*stage_->worlds, now, *question) : question.diagnostics();
}

Value World::utility() { return Value::number(stage_->worlds->utility(now_->world, nobody)); }

Result<std::size_t> World::since(std::string_view expression) {
  const Result<Question> question = question_of(*problem(), expression);
  if (!question) return question.diagnostics();
  const WorldId now = stage_->recall(*now_);
  const Result<Value> present = answer(*stage_->worlds, now, *question);
  if (!present) return present.diagnostics();
  const Turn* turn = now_.get();
  for (; turn->earlier; turn = turn->earlier.get()) {
    const Result<Value> before = answer(*stage_->worlds, turn->earlier->world, *question);
    if (!before) return before.diagnostics();
    if (*before != *present) break;
  }
  return turn->length;
}

Result<std::vector<ActionId>> World::actions(std::string_view character) {
  const Result<CharacterId> who = find_character(problem()->problem, character);
  if (!who) return who.diagnostics();
  std::vector<ActionId> possible;
  const WorldId now = stage_->recall(*now_);
  stage_->worlds->list_possible(now, possible);
  std::erase_if(possible, [&](ActionId action) { return !problem()->actions[action].needs(*who); });
  if (stage_->worlds->faulted()) return stage_->worlds->fault();
  return possible;
}

std::vector<Happening> World::history(std::size_t most) const {
  std::vector<Happening> happened;
  for (const Turn* turn = now_.get(); turn->earlier && happened.size() < most; turn = turn->earlier.get()) {
    if (turn->edit) {
      happened.push_back({Happening::Kind::edit, fmt::format("{} = {}", play::name_of(*problem(), *turn->edit),
                                                             to_string(problem()->problem, turn->edit->value))});
    } else if (turn->action != no_action) {
      happened.push_back({Happening::Kind::action, name(turn->action)});
    } else {
      happened.push_back({Happening::Kind::wait, "wait"});
    }
  }
  std::ranges::reverse(happened);
  return happened;
}

}  // namespace intrigue
