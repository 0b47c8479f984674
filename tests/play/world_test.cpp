// A live world: acting, editing, asking, undoing and branching.
#include <fmt/core.h>

#include "play/game.hpp"
#include "reference/heart.hpp"
#include "reference/judge.hpp"

namespace intrigue::testing {
namespace {

using Texts = std::vector<std::string>;

std::string ask(World& world, const std::string& expression) {
  return to_string(declared(*world.problem()), must(world.ask(expression)));
}

Texts happened(const World& world, std::size_t most = SIZE_MAX) {
  Texts texts;
  for (const Happening& happening : world.history(most)) {
    texts.push_back(fmt::format("{} {}", static_cast<int>(happening.kind), happening.text));
  }
  return texts;
}

TEST_SUITE_BEGIN("world");

TEST_CASE("a world takes actions by name or id, lists those that are possible, and keeps its history") {
  World world(playable(crossroads_text()));
  const ActionId to_lane = must(world.find(" walk( Ann,Cross , Lane )"));
  CHECK(world.name(to_lane) == "walk(Ann, Cross, Lane)");
  CHECK(must(world.actions("Ann")) == std::vector{to_lane, must(world.find("walk(Ann, Cross, Road)"))});
  must(world.apply(to_lane));
  must(world.apply("walk(Ann, Lane, Mill)"));
  world.wait();
  must(world.set("believes(Bob,coins())", "2.5"));
  CHECK(must(world.actions("Ann")) == std::vector{must(world.find("walk(Ann, Mill, Lane)"))});
  CHECK(world.length() == 4);
  CHECK(happened(world, 3) == Texts{"0 walk(Ann, Lane, Mill)", "2 wait", "1 believes(Bob, coins()) = 2.5"});
  CHECK(ask(world, "at(Ann)") == "Mill");
  CHECK(ask(world, "believes(Ann, believes(Bob, at(Ann)))") == "Lane");
  CHECK(must(world.since("at(Bob)")) == 0);
  CHECK(must(world.since("believes(Bob, at(Ann))")) == 1);
  CHECK(must(world.since("at(Ann)")) == 2);
  CHECK(must(world.since("believes(Bob, coins() > 1)")) == 4);
}

TEST_CASE("undo takes back one thing at a time, and branches leave each other alone") {
  World world(playable(crossroads_text()));
  must(world.apply("walk(Ann, Cross, Lane)"));
  World branch = world;
  must(branch.set("at(Ann)", "Inn"));
  branch.wait();
  CHECK(world.undo());
  CHECK_FALSE(world.undo());
  must(world.apply("walk(Ann, Cross, Road)"));
  for (const std::string place : {"Inn", "Inn", "Lane"}) {
    CHECK(ask(branch, "at(Ann)") == place);
    CHECK(branch.undo());
  }
  CHECK(branch.length() == 0);
  CHECK(ask(world, "at(Ann)") == "Road");
}

TEST_CASE("a call that gives an error changes nothing") {
  World world(playable(crossroads_text() + R"(
    property spinning() : boolean;
    action spin() { effect: spinning(); };
    action share() { effect: coins() = (1 / coins()); };
    trigger turn() { precondition: spinning(); effect: fed() = (!fed()); };)"));
  must(world.set("believes(Bob, at(Ann))", "Inn"));
  world.wait();
  must(world.apply("walk(Bob, Cross, Lane)"));
  const auto refused = [&](bool is_error) {
    REQUIRE(is_error);
    REQUIRE(world.length() == 3);
    must(World(world).apply("ring_bell()"));
    REQUIRE(ask(world, "!spinning() & (at(Bob) == Lane) & believes(Bob, at(Ann) == Inn)") == "True");
    REQUIRE(must(world.since("believes(Bob, at(Ann))")) == 1);
  };
  for (const std::string action : {"", "fly(Ann)", "walk(Ann, Lane, Mill)", "walk(Ann, Cross)", "dine(Bob)",
                                   "ring_bell() ring_bell()", "spin()", "share()", "spin()"}) {
    INFO(action);
    refused(world.apply(action).has_value());
  }
  refused(world.apply(ActionId{1'000'000}).has_value());
  for (const auto& [fluent, value] : std::vector<std::pair<std::string, std::string>>{{"at(Ann)", "Bob"},
                                                                                      {"at(Ann)", "3"},
                                                                                      {"at(Ann)", "at(Bob)"},
                                                                                      {"at(Cy)", "Inn"},
                                                                                      {"fed()", "?"},
                                                                                      {"!fed()", "True"},
                                                                                      {"coins()", "inf"},
                                                                                      {"coins()", ""},
                                                                                      {"spinning()", "True"}}) {
    INFO(fluent, " = ", value);
    refused(world.set(fluent, value).has_value());
  }
  for (const std::string expression : {"at(", "1 / coins()"}) {
    INFO(expression);
    refused(!world.ask(expression));
    refused(!world.since(expression));
  }
  refused(!world.actions("Mill"));
}

TEST_CASE("a fact that was ground away cannot be set, and the error says what to do") {
  const std::optional<Diagnostic> error = World(load(crossroads_text())).set("path(Mill, Inn)", "True");
  REQUIRE(error);
  CHECK(error->suggestion.find("ground_for_play") != std::string::npos);
}

TEST_CASE("setting a fact or a belief does what an unobserved action would, on random problems") {
  using namespace reference;
  for_random_problems(150, [](Trial& trial) {
    const auto in_minds = [&](std::string text, int depth) {
      while (depth-- > 0) {
        text = fmt::format("believes({}, {})", name_of(trial.problem, trial.dice.pick(trial.rules.characters())), text);
      }
      return text;
    };
    Texts fluents = trial.random.questions;
    std::erase_if(fluents, [&](const std::string& text) { return parsed(trial.problem, text).op != Op::fluent; });
    const std::string fluent = trial.dice.pick(fluents);
    const TypeId type = trial.problem.properties[parsed(trial.problem, fluent).property].type;
    const std::string value =
        type == number_type ? "2" : to_string(trial.problem, trial.dice.pick(trial.problem.types[type].members));
    const std::string target = in_minds(fluent, trial.dice.between(0, 2));
    const Problem twin = must(parse_problem(
        {"twin.txt", fmt::format("{}\naction edit() {{ effect: {} = {}; observing(c : character): False; }};",
                                 trial.random.text, target, value)}));
    const Rules rules(twin);

    reference::World expected = rules.start();
    intrigue::World world(must(ground_for_play(trial.problem)));
    for (int turn = 0; turn < 6; ++turn) {
      const ActionCall call = turn == 2 ? rules.actions().back() : trial.dice.pick(rules.applicable(expected));
      const std::string action = text_of(twin, {call});
      expected = rules.next(expected, call);
      must(action == "edit()" ? world.set(target, value) : world.apply(action));
      for (int sample = 0; sample < 16; ++sample) {
        const std::string question = in_minds(sample < 8 ? fluent : trial.dice.pick(fluents), sample % 4);
        INFO(question, " after ", to_save(world));
        REQUIRE(ask(world, question) == to_string(twin, rules.ask(expected, parsed(twin, question))));
      }
    }
  });
}

TEST_CASE("a history of 100,000 turns is asked about, saved, directed and freed without overflowing the stack") {
  Game game(playable(crossroads_text()), directing("Bob"));
  const std::array walks{must(game.world.find("walk(Bob, Cross, Lane)")),
                         must(game.world.find("walk(Bob, Lane, Cross)"))};
  for (std::size_t turn = 0; turn < 100'000; ++turn) must(game.world.apply(walks.at(turn % 2)));
  CHECK(ask(game.world, "believes(Ann, believes(Bob, believes(Ann, believes(Bob, at(Bob)))))") == "Cross");
  CHECK(must(game.world.since("believes(Bob, believes(Ann, fed()))")) == 0);
  CHECK(must(from_save(game.world.problem(), {"long", to_save(game.world)})).length() == 100'000);
  CHECK(game.direct().plan.size() == 2);
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
