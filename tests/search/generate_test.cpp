#include <absl/strings/str_split.h>

#include <algorithm>

#include "intrigue/belief/worlds.hpp"
#include "reference/random_problem.hpp"
#include "support/stories.hpp"

namespace intrigue::testing {
namespace {

std::vector<std::string> lines_of(const std::string& text) { return absl::StrSplit(text, '\n'); }

std::size_t belief_depth(const std::string& line) {
  return line.starts_with("believes") ? static_cast<std::size_t>(std::ranges::count(line, ',')) : 0;
}

TEST_SUITE_BEGIN("generate");

TEST_CASE("a generated problem has a story, and none without any one of its deepest wrong beliefs") {
  reference::Dice dice(1);
  const auto between = [&](int low, int high) { return static_cast<std::uint32_t>(dice.between(low, high)); };
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Generated generated = must(generate({.agents = between(2, 5),
                                               .locations = between(3, 4),
                                               .goals = between(0, 2),
                                               .belief_depth = between(1, 4),
                                               .wrong_beliefs = {between(1, 2)},
                                               .seed = seed}));
    INFO(generated.text);
    CHECK(plan(load(generated.text), {.limits = generated.limits}).status == Progress::found);
    const std::vector<std::string> lines = lines_of(generated.text);
    const std::size_t deepest = belief_depth(std::ranges::max(lines, {}, belief_depth));
    for (const std::string& line : lines) {
      if (belief_depth(line) != deepest) continue;
      std::string corrected = generated.text;
      corrected.erase(corrected.find(line), line.size());
      CHECK(plan(load(corrected), {.limits = generated.limits}).status == Progress::none);
    }
  }
}

TEST_CASE("each layer has as many wrong beliefs as were asked for") {
  const std::string text = must(generate({.belief_depth = 4, .wrong_beliefs = {5, 0, 7, 2}, .seed = 3})).text;
  Played start(load(text));
  std::vector<int> wrong(5);
  for (std::string line : lines_of(text)) {
    const std::size_t depth = belief_depth(line);
    if (depth == 0) continue;
    line.pop_back();
    if (const std::size_t equals = line.find(" = "); equals != std::string::npos) line.insert(equals + 1, "=");
    const std::string fact = line.substr(line.rfind(", ") + 2);
    CHECK(start.holds(line));
    CHECK_FALSE(start.holds(fact.substr(0, fact.size() - depth)));
    ++wrong[depth];
  }
  CHECK(wrong == std::vector{0, 5, 0, 7, 2});
}

TEST_CASE("the seed decides the problem") {
  const auto body = [](std::uint64_t seed) {
    const std::string text = must(generate({.seed = seed})).text;
    return text.substr(text.find('\n'));
  };
  CHECK(body(1) == body(1));
  CHECK(body(1) != body(2));
}

TEST_CASE("what cannot be generated is refused") {
  CHECK_FALSE(generate({.agents = 1}));
  CHECK_FALSE(generate({.items = 1, .goals = 2}));
  CHECK_FALSE(generate({.belief_depth = 3, .wrong_beliefs = {1, 1}}));
  CHECK_FALSE(generate({.wrong_beliefs = {1, 0}}));
  CHECK_FALSE(generate({.agents = 2, .wrong_beliefs = {50, 1}}));
  CHECK_FALSE(generate({.agents = 1000, .locations = 1000}));
}

TEST_CASE("a question 50 minds deep, after 10,000 steps of 32 agents, makes at most a node per mind and step") {
  const GroundProblemPtr problem = load(must(generate({.agents = 32, .belief_depth = 8})).text);
  Worlds worlds(*problem, BeliefModel::history);
  reference::Dice dice(7);
  WorldId world = worlds.start();
  for (int step = 0; step < 10'000; ++step) {
    std::vector<ActionId> possible;
    worlds.list_possible(world, possible);
    world = worlds.next(world, dice.pick(possible));
  }
  const std::size_t before = worlds.size();
  for (std::size_t depth = 0; depth < 50; ++depth) world = worlds.belief(world, id_at<CharacterId>(depth * 7 % 32));
  CHECK(worlds.size() > before + 1'000);
  // A surprise adds a second node to its step.
  CHECK(worlds.size() <= before + std::size_t{2} * 50 * 10'000);
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
