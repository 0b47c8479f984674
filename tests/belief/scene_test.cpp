// Who comes to believe what, under every belief model.
#include "reference/trial.hpp"
#include "support/stories.hpp"

namespace intrigue::testing {
namespace {

using reference::belief_models;

constexpr const char* nursery = R"(
  type place;
  entity Sally : character;
  entity Anne : character;
  entity Basket : place;
  entity Box : place;
  entity Drawer : place;
  property marble() : place;
  property outside(c : character) : boolean;
  property peeking(c : character) : boolean;
  property cross(c : character) : boolean;
  marble() = Basket;
  action leave(c : character) { precondition: !outside(c); effect: outside(c); };
  action peek(c : character) { precondition: outside(c); effect: peeking(c); observing(o : character): o == c; };
  action move(p : place) {
    precondition: marble() != p;
    effect: marble() = p;
    observing(o : character): !outside(o) | peeking(o);
  };
  action find(c : character, p : place) { precondition: marble() == p; effect: !cross(c); };
  action miss(c : character, p : place) { precondition: marble() != p; effect: cross(c); };
  action tell(c : character, p : place) { effect: believes(c, marble() = p); };
)";

/// Plays the actions under each model, and expects each question to get its answer.
void expect(const std::string& actions, const std::vector<std::pair<std::string, std::string>>& answers) {
  for (const BeliefModel model : belief_models) {
    Played scene(load(nursery), actions, model);
    for (const auto& [question, answer] : answers) {
      const std::string context = question + " under model " + std::to_string(static_cast<int>(model));
      CHECK_MESSAGE(scene.ask(question) == answer, context);
    }
  }
}

TEST_CASE("what everyone sees is common knowledge") {
  expect("move(Box)", {{"marble()", "Box"}, {"believes(Sally, believes(Anne, believes(Sally, marble())))", "Box"}});
}

TEST_CASE("someone who misses an action keeps her belief, and the others know it") {
  expect("leave(Sally) move(Box)", {{"believes(Sally, marble())", "Basket"},
                                    {"believes(Anne, marble())", "Box"},
                                    {"believes(Anne, believes(Sally, marble()))", "Basket"},
                                    {"believes(Sally, believes(Anne, marble()))", "Basket"}});
}

TEST_CASE("a secret witness leaves the other with a false belief about her belief") {
  expect("leave(Sally) peek(Sally) move(Box)",
         {{"believes(Sally, marble())", "Box"},
          {"believes(Anne, believes(Sally, marble()))", "Basket"},
          {"believes(Sally, believes(Anne, believes(Sally, marble())))", "Basket"}});
}

TEST_CASE("a surprise at an equality teaches the value") {
  expect("leave(Sally) move(Box) find(Anne, Box)",
         {{"believes(Sally, marble())", "Box"}, {"believes(Anne, believes(Sally, marble()))", "Box"}});
}

TEST_CASE("a surprise at an inequality leaves the value unknown") {
  expect("leave(Sally) move(Box) miss(Sally, Basket)",
         {{"believes(Sally, marble())", "?"}, {"believes(Anne, marble())", "Box"}});
}

TEST_CASE("a lie changes a belief and not the world") {
  expect("tell(Sally, Drawer)", {{"marble()", "Basket"},
                                 {"believes(Sally, marble())", "Drawer"},
                                 {"believes(Sally, believes(Sally, marble()))", "Drawer"},
                                 {"believes(Anne, marble())", "Basket"},
                                 {"believes(Anne, believes(Sally, marble()))", "Drawer"}});
}

TEST_CASE("an impossible action says what it needs, and changes nothing") {
  const GroundProblemPtr problem = load(nursery);
  Scene scene(problem);
  const auto error = scene.act(calls(problem, "peek(Anne)").at(0));
  REQUIRE(error);
  CHECK(error->message == "peek(Anne) cannot happen: it needs outside(c), but outside(Anne) is False");
  CHECK_FALSE(must(scene.ask(reference::parsed(declared(*problem), "peeking(Anne)"))).is_true());
}

/// Expects an error with this ending, by the time that `start()` has happened and Tom's beliefs have been read.
void expect_endless(const std::string& events, const std::string& ending) {
  const GroundProblemPtr problem = load(R"(
    entity Tom : character;
    property running() : boolean;
    property tick() : boolean;
    property count() : number;
  )" + events);
  for (const BeliefModel model : belief_models) {
    Scene scene(problem, model);
    std::optional<Diagnostic> error = scene.act(calls(problem, "start()").at(0));
    const Result<Value> answer = scene.ask(reference::parsed(declared(*problem), "believes(Tom, running())"));
    REQUIRE_FALSE(answer);
    const std::string message = error.value_or(answer.diagnostics().back()).message;
    CHECK_MESSAGE(message.ends_with(ending), message);
  }
}

constexpr const char* clock = R"(
  trigger wind() { precondition: running() & !tick(); effect: tick(); };
  trigger unwind() { precondition: running() & tick(); effect: !tick(); };
)";

TEST_CASE("triggers that undo each other are named in an error") {
  expect_endless(std::string(clock) + "action start() { effect: running(); };", "beliefs: wind(), unwind()");
}

TEST_CASE("triggers that are endless only inside a belief are named too") {
  expect_endless(std::string(clock) + "action start() { effect: believes(Tom, running()); };",
                 "beliefs: wind(), unwind()");
}

TEST_CASE("a trigger that changes nothing, or counts for ever, is endless") {
  const std::string start = "action start() { effect: running(); };";
  expect_endless(start + "trigger idle() { precondition: running(); effect: tick(); };", "beliefs: idle()");
  expect_endless(start + "trigger grow() { precondition: running(); effect: count() = count() + 1; };",
                 "beliefs: grow()");
}

TEST_CASE("a trigger that is undone inside the mind that it changes is endless") {
  expect_endless(R"(
    action start() { effect: running() & believes(Tom, !running()); };
    trigger insist() { precondition: running() & !believes(Tom, tick()); effect: believes(Tom, tick()); };
    trigger doubt() { precondition: tick(); effect: !tick(); };
  )",
                 "beliefs: insist(), doubt()");
}

}  // namespace
}  // namespace intrigue::testing
