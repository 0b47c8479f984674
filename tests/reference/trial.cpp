#include "reference/trial.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

#include "intrigue/lang/parse.hpp"
#include "reference/judge.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::must;

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : otherwise;
}

}  // namespace

Expr parsed(const Problem& problem, const std::string& expression) {
  return must(parse_expression(problem, {"question", expression}));
}

std::string text_of(const Problem& problem, const Sequence& steps) {
  std::string text;
  for (const ActionCall& step : steps) {
    if (!text.empty()) text += ' ';
    text += call_to_string(problem, problem.actions[step.action].name, step.arguments);
  }
  return text;
}

int for_random_problems(int usual_count, const std::function<void(Trial&)>& body,
                        RandomProblem (*write)(std::uint64_t)) {
  const std::uint64_t first = setting("INTRIGUE_RANDOM_SEED", 1);
  const auto count = static_cast<int>(setting("INTRIGUE_RANDOM_PROBLEMS", static_cast<std::uint64_t>(usual_count)));
  int broken = 0;
  int too_hard = 0;
  for (int i = 0; i < count; ++i) {
    const std::uint64_t seed = first + static_cast<std::uint64_t>(i);
    const RandomProblem random = write(seed);
    INFO("INTRIGUE_RANDOM_SEED=", seed, " INTRIGUE_RANDOM_PROBLEMS=1\n", random.text);
    const Problem problem = must(parse_problem({"random.txt", random.text}));
    try {
      const Rules rules(problem);
      Trial trial{random, problem, rules, Dice(~seed)};
      body(trial);
    } catch (const Broken&) {
      ++broken;
    } catch (const TooHard&) {
      ++too_hard;
    }
  }
  CHECK(broken <= 1 + count / 25);
  CHECK(too_hard <= 1 + count / 8);
  return count - broken - too_hard;
}

Sequence random_walk(Trial& trial, int most_steps) {
  Sequence steps;
  World world = trial.rules.start();
  while (std::ssize(steps) < most_steps) {
    const Sequence choices = trial.rules.applicable(world);
    if (choices.empty()) break;
    steps.push_back(trial.dice.pick(choices));
    world = trial.rules.next(world, steps.back());
  }
  return steps;
}

}  // namespace intrigue::reference
