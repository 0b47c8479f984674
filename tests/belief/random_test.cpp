// The grounder and every belief model against the reference, on random problems.
#include <map>

#include "intrigue/belief/worlds.hpp"
#include "intrigue/ground/question.hpp"
#include "reference/trial.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::must;

Expr believed_by(CharacterId who, const Expr& body) {
  const Expr believer{.type = character_type, .value = Value::entity(id_at<EntityId>(index(who)))};
  return {.op = Op::believes, .type = body.type, .operands = {believer, body}};
}

/// Asks the question in every chain of up to `depth` more characters.
void compare_answers(const Trial& trial, Scene& scene, const World& world, const Expr& question,
                     const std::string& text, int depth) {
  const std::string expected = to_string(trial.problem, trial.rules.ask(world, question));
  REQUIRE_MESSAGE(to_string(trial.problem, must(scene.ask(question))) == expected, text);
  if (depth == 0) return;
  for (const CharacterId who : trial.rules.characters()) {
    compare_answers(trial, scene, world, believed_by(who, question),
                    trial.problem.entities[id_at<EntityId>(index(who))].name + " believes " + text, depth - 1);
  }
}

void compare_scene(const Trial& trial, Scene& scene, const World& world) {
  for (const ActionCall& call : trial.rules.actions()) {
    if (trial.rules.is_possible(world, call)) continue;
    REQUIRE_MESSAGE(scene.act(call).has_value(), text_of(trial.problem, {call}), " should be impossible");
  }
  const int depth = trial.problem.character_count > 2 ? 3 : 4;
  for (const std::string& text : trial.random.questions) {
    compare_answers(trial, scene, world, parsed(trial.problem, text), text, depth);
  }
}

TEST_CASE("a scene gives the reference's answers, in every mind, after any actions") {
  for_random_problems(300, [](Trial& trial) {
    const GroundProblemPtr problem = must(ground(trial.problem));
    const Sequence walk = random_walk(trial, trial.dice.between(1, 8));
    for (const BeliefModel model : belief_models) {
      INFO("model ", model, ", walk ", text_of(trial.problem, walk));
      Scene scene(problem, model);
      World world = trial.rules.start();
      for (std::size_t step = 0; step < walk.size(); ++step) {
        INFO("before step ", step);
        // Beliefs are worked out on demand, so most moments must pass without being looked at.
        if (trial.dice.percent(15)) compare_scene(trial, scene, world);
        if (const auto error = scene.act(walk[step])) FAIL(to_string(*error));
        world = trial.rules.next(world, walk[step]);
      }
      compare_scene(trial, scene, world);
    }
  });
}

/// One moment, in both implementations.
struct Moment {
  WorldId id;
  World world;
  std::string history;
};

/// Wanders through actions and minds as a search does, going on from merged worlds.
class Wanderer {
 public:
  Wanderer(Trial& trial, const GroundProblem& problem, BeliefModel model) : trial_(trial), worlds_(problem, model) {
    for (const std::string& text : trial.random.questions) {
      const Expr question = parsed(trial.problem, text);
      questions_.emplace_back(question, must(compile_question(problem, question)));
    }
  }

  /// Returns how often a world was merged with one that had another history.
  int wander(View view) {
    int merges = 0;
    Moment now{worlds_.start(), trial_.rules.start(), ""};
    for (int move = 0; move < 8; ++move) {
      if (trial_.dice.percent(80)) {
        now.id = worlds_.merge(now.id, view);
        now.history += " merge";
        merges += histories_.try_emplace(now.id, now.history).first->second != now.history ? 1 : 0;
      }
      if (trial_.dice.percent(60)) compare(now, view);
      const CharacterId who = trial_.dice.pick(trial_.rules.characters());
      const Sequence choices = trial_.rules.applicable(now.world);
      if (view.levels > 0 && who != view.owner && (choices.empty() || trial_.dice.percent(20))) {
        now = inside(now, who);
        view = {view.levels - 1, who};
      } else if (!choices.empty()) {
        now = after(now, trial_.dice.pick(choices));
      }
    }
    compare(now, view);
    return merges;
  }

 private:
  Moment inside(const Moment& moment, CharacterId who) {
    return {worlds_.belief(moment.id, who), moment.world.believed_by(who),
            moment.history + " in " + worlds_.problem().name(who)};
  }

  Moment after(const Moment& moment, const ActionCall& call) {
    World next = trial_.rules.next(moment.world, call);
    const std::optional<ActionId> action = worlds_.problem().find(call);
    REQUIRE(action.has_value());
    const ValuesId foreseen = worlds_.values_after(moment.id, *action);
    const WorldId id = worlds_.next(moment.id, *action);
    REQUIRE(worlds_.values(id) == foreseen);
    return {id, std::move(next), moment.history + " " + text_of(trial_.problem, {call})};
  }

  void compare(const Moment& moment, View view) {
    compare_surface(moment);
    for (const CharacterId who : trial_.rules.characters()) {
      if (view.levels > 0 && who != view.owner) compare(inside(moment, who), {view.levels - 1, who});
    }
  }

  /// Compares all that a search reads from one world: its values, its utilities and what can happen.
  void compare_surface(const Moment& moment) {
    INFO("after", moment.history);
    const Problem& problem = trial_.problem;
    const Rules& rules = trial_.rules;
    for (std::size_t at = 0; at < questions_.size(); ++at) {
      const auto& [written, compiled] = questions_[at];
      REQUIRE_MESSAGE(to_string(problem, worlds_.reader(moment.id, compiled.code).value(compiled.term)) ==
                          to_string(problem, rules.ask(moment.world, written)),
                      trial_.random.questions[at]);
    }
    REQUIRE(Value::number(worlds_.utility(moment.id, nobody)) == rules.utility(moment.world));
    for (const CharacterId who : rules.characters()) {
      REQUIRE(Value::number(worlds_.utility(moment.id, who)) == rules.utility(moment.world, who));
    }
    std::vector<ActionId> possible;
    worlds_.list_possible(moment.id, possible);
    Sequence calls;
    for (const ActionId action : possible) calls.push_back(worlds_.problem().call(action));
    REQUIRE(text_of(problem, calls) == text_of(problem, rules.applicable(moment.world)));
    REQUIRE_FALSE(worlds_.faulted());
  }

  Trial& trial_;
  Worlds worlds_;
  std::vector<std::pair<Expr, Question>> questions_;
  std::map<WorldId, std::string> histories_;
};

// Each merged world is compared with the reference for every history that leads to it, so worlds with one id agree.
TEST_CASE("a merged world agrees with the reference within its view, and goes on agreeing") {
  int merges = 0;
  const int problems = for_random_problems(300, [&](Trial& trial) {
    const GroundProblemPtr problem = must(ground(trial.problem));
    for (const BeliefModel model : belief_models) {
      Wanderer wanderer(trial, *problem, model);
      for (int round = 0; round < 5; ++round) {
        const View view{static_cast<std::uint32_t>(trial.dice.below(4)),
                        trial.dice.percent(70) ? nobody : trial.dice.pick(trial.rules.characters())};
        INFO("model ", model, ", levels ", view.levels, ", owner ", index(view.owner));
        const int count = wanderer.wander(view);
        if (model == BeliefModel::history) merges += count;
      }
    }
  });
  CHECK(merges >= problems);
}

}  // namespace
}  // namespace intrigue::reference
