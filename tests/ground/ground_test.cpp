// What grounding keeps, what it drops, and what it refuses.
#include <fmt/format.h>

#include <map>

#include "intrigue/ground/ground_problem.hpp"
#include "support/stories.hpp"

namespace intrigue::testing {
namespace {

constexpr const char* village = R"(
  type place;
  entity Tom : character;
  entity Home : place;
  entity Mill : place;
  entity Island : place;
  property at(c : character) : place;
  property road(a : place, b : place) : boolean;
  property rich() : boolean;
  at(Tom) = Home;
  road(Home, Mill);
  action walk(c : character, a : place, b : place) { precondition: road(a, b) & at(c) == a; effect: at(c) = b; };
  action dig(c : character) { precondition: at(c) == Island; effect: rich(); };
  action whistle(c : character) { precondition: True; effect: True; };
)";

Problem parsed(std::string text) { return must(parse_problem({"test.txt", std::move(text)})); }

std::vector<std::string> action_names(const GroundProblem& problem) {
  std::vector<std::string> names;
  for (std::size_t at = 0; at < problem.actions.size(); ++at) names.push_back(problem.name(id_at<ActionId>(at)));
  return names;
}

/// An action with this many parameters, each free to be any of 30 entities.
std::string feast(int parameters) {
  std::string text = "type dish; property fed() : boolean;\n";
  for (int i = 0; i < 30; ++i) text += fmt::format("entity Dish{} : dish;\n", i);
  text += "action feast(d0 : dish";
  for (int i = 1; i < parameters; ++i) text += fmt::format(", d{} : dish", i);
  return text + ") { precondition: !fed(); effect: fed(); };";
}

TEST_CASE("facts that never change take no room, and can still be asked about") {
  const GroundProblemPtr problem = load(village);
  CHECK(size_of(*problem).fluents == 1);
  Played scene(problem);
  CHECK(scene.holds("believes(Tom, road(Home, Mill))"));
  CHECK(scene.ask("road(Mill, Home)") == "False");
  CHECK(scene.ask("rich()") == "False");
}

TEST_CASE("actions that can never happen are dropped, each with its reason") {
  const GroundProblemPtr problem = load(village);
  CHECK(action_names(*problem) == std::vector<std::string>{"walk(Tom, Home, Mill)"});
  std::map<std::string, std::pair<Dropped::Reason, std::string>> why;
  for (const Dropped& dropped : problem->dropped) {
    const Span span = dropped.condition;
    why[problem->problem.actions[dropped.action].name] = {
        dropped.reason, problem->problem.source.text.substr(span.begin, span.end - span.begin)};
  }
  CHECK(why.at("walk") == std::pair{Dropped::Reason::never_true, std::string("road(a, b)")});
  CHECK(why.at("dig") == std::pair{Dropped::Reason::unreachable, std::string("at(c) == Island")});
  CHECK(why.at("whistle").first == Dropped::Reason::no_effect);
}

TEST_CASE("an action that is possible only in someone's beliefs is kept") {
  const GroundProblemPtr problem = load(std::string(village) + "believes(Tom, road(Mill, Island));");
  CHECK(action_names(*problem) ==
        std::vector<std::string>{"walk(Tom, Home, Mill)", "walk(Tom, Mill, Island)", "dig(Tom)"});
}

TEST_CASE("a property that the host may set is not folded") {
  constexpr PropertyId road{1};
  const GroundProblemPtr problem = must(ground(parsed(village), {.host_properties = {road}}));
  CHECK(size_of(*problem).fluents == 1 + 9 + 1);  // Where Tom is, every road, and whether he is rich.
  CHECK(size_of(*problem).actions == 9 + 1);
}

TEST_CASE("twenty alternatives in a row are not multiplied out") {
  std::string text = "property open() : boolean;\n";
  std::string locks = "True";
  std::string story;
  for (int i = 0; i < 20; ++i) {
    text += fmt::format(R"(property a{0}() : boolean; action set_a{0}() {{ effect: a{0}(); }};
                           property b{0}() : boolean; action set_b{0}() {{ effect: b{0}(); }};)",
                        i);
    locks += fmt::format(" & (a{0}() | b{0}())", i);
    story += fmt::format("set_{}{}() ", i % 2 == 0 ? 'a' : 'b', i);
  }
  const GroundProblemPtr problem = load(text + "action enter() { precondition: " + locks + "; effect: open(); };");
  CHECK(size_of(*problem).actions == 41);
  CHECK(problem->code.terms.size() < 200);
  CHECK(Played(problem, story + "enter()").holds("open()"));
}

TEST_CASE("an action with too many forms is refused, by name and with the limit") {
  const auto result = ground(parsed(feast(8)));
  REQUIRE_FALSE(result);
  CHECK(result.diagnostics().back().message ==
        "\"feast\" has too many combinations of values: the limit is 500000 ground actions and triggers");
  CHECK(result.diagnostics().back().line == 32);
}

TEST_CASE("grounding ends the first time that it is told to stop") {
  int asked = 0;
  const auto result = ground(parsed(feast(3)), {.should_stop = [&] { return ++asked == 2; }});
  REQUIRE_FALSE(result);
  CHECK(result.diagnostics().back().message == "stopped while grounding the problem");
  CHECK(asked == 2);
  CHECK(size_of(*must(ground(parsed(feast(3)), {.should_stop = [] { return false; }}))).actions == 27'000);
}

}  // namespace
}  // namespace intrigue::testing
