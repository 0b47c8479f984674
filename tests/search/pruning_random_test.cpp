// Each way of pruning against the reference: none may cut off a story or a reason that it has.
#include "reference/judge.hpp"
#include "reference/trial.hpp"
#include "search/atlas.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::must;

constexpr Limits limits{.author = 4, .character = 3, .epistemic = 2};

Judge judge_of(const Trial& trial) {
  return {trial.rules,
          {.character_limit = limits.character, .epistemic_limit = limits.epistemic, .most_transitions = 20'000}};
}

/// The fewest steps to the goal in which every consenter believes their step possible, checking the estimate on the
/// way.
std::uint32_t check_estimates(const Rules& rules, Workshop& shop, const World& world, WorldId id, std::uint32_t room) {
  if (shop.meets_goal(shop.surfaces.of(id))) return 0;
  const TargetId target = shop.author_target(Horizon::of(limits));
  std::uint32_t fewest = Estimate::unreachable;
  for (const ActionCall& call : room == 0 ? Sequence() : rules.applicable(world)) {
    const ActionId action = shop.problem.find(call).value_or(no_action);
    const auto believes = [&](CharacterId who) { return rules.is_possible(world.believed_by(who), call); };
    if (!std::ranges::all_of(rules.consenters(call), believes)) continue;
    if (!shop.estimator.allows(shop.estimator[target], action)) continue;
    const std::uint32_t rest =
        check_estimates(rules, shop, rules.next(world, call), shop.worlds.next(id, action), room - 1);
    REQUIRE(shop.estimator.estimate(target, id).after(action) <= rest);
    fewest = std::min(fewest, rest + 1);
  }
  return fewest;
}

TEST_CASE("what characters must first learn never makes the estimate too high") {
  int learning_problems = 0;
  const int problems = for_random_problems(1500, [&](Trial& trial) {
    const GroundProblemPtr problem = must(ground(trial.problem));
    Workshop shop(*problem, {.limits = limits});
    if (shop.fault() || !shop.estimator.reads_beliefs(shop.author_target(Horizon::of(limits)))) return;
    if (check_estimates(trial.rules, shop, trial.rules.start(), shop.worlds.start(), 3) <= 3) ++learning_problems;
  });
  CHECK(learning_problems >= problems / 200);
}

TEST_CASE("every atlas leaves room for the reference's story at each of its steps") {
  for_random_problems(300, [&](Trial& trial) {
    const std::optional<Sequence> story = judge_of(trial).shortest_story(limits.author);
    if (!story) return;
    const GroundProblemPtr problem = must(ground(trial.problem));
    Workshop shop(*problem, {.limits = limits});
    const Horizon horizon = Horizon::of(limits);
    auto room = static_cast<std::uint32_t>(story->size());
    Atlas coarse(shop, horizon, room, {}, nullptr);
    Atlas fine(shop, horizon, room, trial.rules.characters(), &coarse);
    while (!coarse.complete()) coarse.extend();
    while (!fine.complete()) fine.extend();

    WorldId world = shop.worlds.start();
    for (const ActionCall& call : *story) {
      const ActionId action = problem->find(call).value_or(no_action);
      REQUIRE(std::ranges::count(fine.ways(world, room--), action,
                                 [&](MoveId move) { return shop.surfaces.action(move); }) == 1);
      world = shop.worlds.next(world, action);
    }
  });
}

TEST_CASE("a reason that is found eagerly is one, and most are") {
  int reasons = 0;
  int found = 0;
  for_random_problems(400, [&](Trial& trial) {
    Judge judge = judge_of(trial);
    const GroundProblemPtr problem = must(ground(trial.problem));
    Workshop shop(*problem, {.limits = limits});
    for (const CharacterId who : trial.rules.characters()) {
      const World believed = trial.rules.start().believed_by(who);
      for (const ActionCall& call : trial.rules.applicable(believed)) {
        const bool explained = judge.is_explained(call, who, believed, limits.character, 1);
        const Choice choice{shop.worlds.belief(shop.worlds.start(), who), problem->find(call).value_or(no_action), who,
                            Horizon::of(limits).eagerly()};
        const bool eagerly = shop.consent().consents(choice) == Answer::yes;
        REQUIRE((explained || !eagerly));
        reasons += explained ? 1 : 0;
        found += eagerly ? 1 : 0;
      }
    }
  });
  CHECK(found > reasons / 2);
}

}  // namespace
}  // namespace intrigue::reference
