// The search as a caller sees it: slices, budgets, the ladder of limits, and what counts as a proof.
#include <fmt/format.h>

#include "support/stories.hpp"

namespace intrigue::testing {
namespace {

GroundProblemPtr heist() { return load_file(INTRIGUE_SOURCE_DIR "/domains/heist.story"); }

/// Ann must climb `height` steps, one action each, for anything to be gained.
std::string stairs(int height) {
  return fmt::format(R"(entity Ann : character; property step() : number;
    action climb() {{ precondition: step() < {0}; effect: step() = step() + 1; consenting: Ann; }};
    utility(): step() == {0}; utility(Ann): step() == {0};)",
                     height);
}

/// Counters that rise together for ever, so that the goal looks reachable and is not.
const char* const endless = R"(property a() : number; property b() : number; property c() : number;
  action both() { precondition: True; effect: a() = a() + 1 & b() = b() + 1; };
  action other() { precondition: True; effect: c() = c() + 1 & a() = a() + 2 & b() = b() + 2; };
  utility(): a() > b() & c() > 0;)";

TEST_CASE("the size of the slices changes neither the story nor the work") {
  const GroundProblemPtr problem = heist();
  for (const bool shortest : {false, true}) {
    const SearchResult whole = plan(problem, {.shortest = shortest});
    REQUIRE(whole.status == Progress::found);
    for (const Slice slice : {Slice{.steps = 1}, Slice{.steps = 13}, Slice{.time = std::chrono::microseconds(1)}}) {
      StorySearch search(problem, {.shortest = shortest});
      int slices = 1;
      while (search.advance(slice) == Progress::running) ++slices;
      CHECK(slices > 1);
      CHECK(to_tree(search.result().stories.at(0)) == to_tree(whole.stories[0]));
      CHECK(search.result().stats.nodes_visited == whole.stats.nodes_visited);
      CHECK(search.result().stats.explanations == whole.stats.explanations);
    }
  }
}

TEST_CASE("forgetting the memos at any point leaves the shortest length as it was") {
  const GroundProblemPtr problem = heist();
  const std::size_t length = plan(problem, {.shortest = true}).stories.at(0).steps.size();
  for (std::uint64_t steps = 1; steps < 3'000; steps *= 3) {
    StorySearch search(problem, {.shortest = true});
    search.advance({.steps = steps});
    search.forget();
    REQUIRE(search.advance() == Progress::found);
    CHECK(search.result().stories[0].steps.size() == length);
    CHECK(check_story(problem, calls(search.result().stories[0])).verdict == Verdict::valid);
  }
}

TEST_CASE("a search outlives the caller's hold on the problem, and can be moved or dropped half way") {
  StorySearch first(heist());
  REQUIRE(first.advance({.steps = 5}) == Progress::running);
  StorySearch second = std::move(first);
  CHECK(second.advance() == Progress::found);
  StorySearch dropped(heist());
  CHECK(dropped.advance({.steps = 20}) == Progress::running);
}

TEST_CASE("each budget ends a search that cannot finish, and is named") {
  const GroundProblemPtr problem = load(endless);
  const std::atomic<bool> cancelled = true;
  const std::vector<std::pair<Budget, Shortfall>> budgets{{{.time = std::chrono::milliseconds(5)}, Shortfall::time},
                                                          {{.memory_bytes = 1U << 20U}, Shortfall::memory},
                                                          {{.nodes_visited = 50}, Shortfall::nodes_visited},
                                                          {{.nodes_generated = 50}, Shortfall::nodes_generated},
                                                          {{.cancel = &cancelled}, Shortfall::cancelled}};
  for (const auto& [budget, shortfall] : budgets) {
    const SearchResult result = plan(problem, {.budget = budget});
    CHECK(result.status == Progress::gave_up);
    CHECK(result.shortfall == shortfall);
    CHECK(result.stories.empty());
  }
}

TEST_CASE("limits that are left out rise until a long plan fits") {
  const GroundProblemPtr problem = load(stairs(12));
  const SearchResult result = plan(problem);
  REQUIRE(result.status == Progress::found);
  CHECK(result.stories[0].steps.size() == 12);
  CHECK(result.limits.character == 13);
  CHECK(result.limits.epistemic == 4);
  CHECK(check_story(problem, calls(result.stories[0])).limits.character == 13);
  CHECK(plan(problem, {.limits = {.character = 11}}).status == Progress::none);
  CHECK(plan(problem, {.limits = {.epistemic = 0}}).status == Progress::none);
}

TEST_CASE("a plan beyond the largest limits is given up on, not ruled out") {
  const GroundProblemPtr problem = load(stairs(largest_limit + 1));
  const SearchResult result = plan(problem, {.limits = {.epistemic = 1}});
  CHECK(result.status == Progress::gave_up);
  CHECK(result.shortfall == Shortfall::limits);
}

TEST_CASE("a step after which its consenter can never gain is ruled out for all limits") {
  const GroundProblemPtr problem = load(R"(entity Ann : character; property burnt() : boolean; property fed() : boolean;
    action burn() { precondition: !burnt(); effect: burnt(); consenting: Ann; };
    action eat() { precondition: !burnt(); effect: fed(); consenting: Ann; };
    utility(): burnt() & !fed(); utility(Ann): fed();)");
  CHECK(plan(problem).status == Progress::none);
  const CheckResult checked = check_story(problem, calls(problem, "burn()"));
  CHECK(checked.verdict == Verdict::unexplained_step);
  CHECK(checked.reason.starts_with("Ann has no reason"));
}

TEST_CASE("a plan of many independent steps is found without listing their orders") {
  std::string text = "entity Ann : character; type coin; property has(c : coin) : boolean;\n";
  for (int coin = 0; coin < 24; ++coin) text += fmt::format("entity C{} : coin;\n", coin);
  text += R"(action take(c : coin) { precondition: !has(c); effect: has(c); consenting: Ann; };
    utility(): forall(c : coin) has(c); utility(Ann): forall(c : coin) has(c);)";
  const SearchResult result = plan(load(text), {.limits = {.character = 24, .epistemic = 1}, .shortest = true});
  REQUIRE(result.status == Progress::found);
  CHECK(result.stories[0].steps.size() == 24);
}

TEST_CASE("check lists the steps that a valid story can do without") {
  const GroundProblemPtr problem = load(R"(property lit() : boolean; property done() : boolean;
    action light() { precondition: !lit(); effect: lit(); };
    action douse() { precondition: lit(); effect: !lit(); };
    action finish() { precondition: !lit(); effect: done(); };
    utility(): done();)");
  CHECK(check_story(problem, calls(problem, "light() douse() finish() light()")).needless_steps ==
        std::vector<std::size_t>{0, 1, 3});
}

TEST_CASE("options that make no sense are errors") {
  CHECK(plan(heist(), {.limits = {.character = largest_limit + 1}}).status == Progress::error);
  CHECK(plan(heist(), {.limits = {.author = -2}}).status == Progress::error);
  CHECK(plan(heist(), {.goal = std::numeric_limits<double>::quiet_NaN()}).status == Progress::error);
}

}  // namespace
}  // namespace intrigue::testing
