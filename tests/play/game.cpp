#include "play/game.hpp"

#include <utility>

#include "reference/heart.hpp"
#include "reference/random_errand.hpp"
#include "reference/random_feud.hpp"

namespace intrigue::testing {

void must(const std::optional<Diagnostic>& error) {
  if (error) FAIL(to_string(*error));
}

std::string crossroads_text() { return must(read_source(INTRIGUE_SOURCE_DIR "/tests/play/crossroads.story")).text; }

GroundProblemPtr playable(std::string text) {
  return must(ground_for_play(must(parse_problem({"test.story", std::move(text)}))));
}

GroundProblemPtr domain(const std::string& name) {
  return load_file(INTRIGUE_SOURCE_DIR "/domains/" + name + ".story");
}

DirectorOptions directing(std::string player, Limits limits) {
  return {.search = {.limits = limits, .budget = {.time = {}}, .player = std::move(player)}, .effort = 20'000};
}

const Direction& Game::direct() {
  Directing state = Directing::thinking;
  while (state == Directing::thinking) state = director.advance(world, slice);
  if (state != Directing::ready) FAIL("no direction: ", to_string(director.error()));
  return director.direction();
}

std::string Game::describe() {
  const Direction& direction = direct();
  std::string text = std::to_string(static_cast<int>(direction.prospects));
  text += direction.action ? " " + world.name(*direction.action) + ":" : " wait:";
  for (const ActionId step : direction.plan) text += " " + world.name(step);
  return text;
}

std::string Game::take_turn() {
  std::string text = describe() + "; may";
  const std::vector<ActionId> choices = must(director.choices(world));
  for (const ActionId choice : choices) text += " " + world.name(choice);
  std::optional<ActionId> action = direct().action;
  if (!choices.empty() && dice.percent(action ? 30 : 70)) action = dice.pick(choices);
  if (action) {
    must(world.apply(*action));
  } else {
    world.wait();
  }
  return text + "; then " + world.history(1).at(0).text + "\n";
}

std::string Game::play(int turns) {
  std::string text;
  while (turns-- > 0) text += take_turn();
  return text;
}

void Game::let_cast_act(int most) {
  while (most-- > 0 && direct().action) must(world.apply(*direct().action));
}

Game random_game(reference::Trial& trial) {
  const std::string& player = reference::name_of(trial.problem, trial.dice.pick(trial.rules.characters()));
  const Limits limits{.character = trial.dice.between(1, 4), .epistemic = trial.dice.pick<int>({0, 1, 1, 2, 2})};
  DirectorOptions options = directing(player, limits);
  options.effort = 2'000;
  return {must(ground(trial.problem)), std::move(options), trial.dice.below(1'000)};
}

void for_all_kinds(int count, const std::function<void(reference::Trial&)>& body) {
  reference::for_random_problems(count, body);
  reference::for_random_problems(count, body, reference::random_feud);
  reference::for_random_problems(count, body, reference::random_errand);
}

}  // namespace intrigue::testing
