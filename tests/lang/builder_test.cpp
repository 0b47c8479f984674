#include <doctest/doctest.h>

#include "intrigue/lang/builder.hpp"

#include "lang/support.hpp"

namespace intrigue::lang_test {

using namespace build;

TEST_CASE("a built problem is the one that its text gives") {
  ProblemBuilder errand("errand");
  errand.type("shop", {"place"});
  const Formula tom = errand.entity("Tom", {"character"});
  const Formula market = errand.entity("Market", {"shop"});
  const Formula who = variable("who", "character");
  const Formula other = variable("other", "character");
  const Formula to = variable("to", "place");
  const Fluent at = errand.property("at", {who}, "place");
  const Fluent cash = errand.property("cash", {who}, "number");
  const Fluent open = errand.property("open", {}, "boolean");
  errand.initially(forall(who, set(cash(who), 2)) && believes(tom, set(at(tom), unknown())));
  errand.action("walk", {who, to},
                {.precondition = at(who) != to && (cash(who) >= 1 || !is_a(to, "shop")) && exists(other, other == who),
                 .effect = set(at(who), to) && when(open(), set(cash(who), cash(who) - 1 - 0.5)),
                 .consenting = {who},
                 .observing = Observing{other, at(other) == to}});
  errand.trigger("unlock", {market}, all({!open(), any({cash(tom) < 1, cash(tom) > 2})}), set(open(), true));
  errand.utility(sum(who, cash(who) * 2) + product(who, cash(who) / 2));
  errand.utility(tom, when(at(tom) == market, 2, when(cash(tom) <= 0, 0, 1)));

  const auto built = errand.build();
  const auto written = parse_problem({"errand.story", R"(
    type shop : place; entity Tom : character; entity Market : shop;
    property at(who : character) : place; property cash(who : character) : number; property open() : boolean;
    forall(who : character) cash(who) = 2 & believes(Tom, at(Tom) = ?);
    action walk(who : character, to : place) {
      precondition: at(who) != to & (cash(who) >= 1 | !to : shop) & exists(other : character) other == who;
      effect: at(who) = to & if(open()) cash(who) = (cash(who) - 1) - 0.5;
      consenting: who;
      observing(other : character): at(other) == to;
    };
    trigger unlock(Market) { precondition: !open() & (cash(Tom) < 1 | cash(Tom) > 2); effect: open(); };
    utility(): (sum(who : character) cash(who) * 2) + (product(who : character) cash(who) / 2);
    utility(Tom): if(at(Tom) == Market) 2 elseif(cash(Tom) <= 0) 0 else 1;)"});
  REQUIRE_MESSAGE(built, messages(built));
  REQUIRE_MESSAGE(written, messages(written));
  CHECK(show(*built) == show(*written));
}

TEST_CASE("a built problem's errors say which part they are in") {
  ProblemBuilder problem("p");
  const Fluent lit = problem.property("lit", {}, "boolean");
  problem.action("light", {}, {.effect = set(lit(), 1)});
  CHECK(messages(problem.build()) == Has{"p: error: in light: this is a number, but must be a boolean"});
}

TEST_CASE("a builder's desires make a utility") {
  ProblemBuilder problem("p");
  const Formula ann = problem.entity("Ann", {"character"});
  problem.desire("rest", ann, problem.property("asleep", {}, "boolean")(), 2);
  const Result<Problem> built = problem.build();
  REQUIRE(built);
  CHECK(built->desires.front().at(0).rank == 2);
  CHECK(built->utilities.front().has_value());
}

TEST_CASE("a builder refuses what text could not say") {
  ProblemBuilder problem("p");
  const Formula ann = problem.entity("Ann", {"character"});
  const Fluent boss = problem.property("boss", {variable("c", "character")}, "character");
  Has refusal;
  SUBCASE("a name with a space") {
    problem.entity("Old Tom", {"character"});
    refusal = {"cannot be a name"};
  }
  SUBCASE("a nested fluent") {
    problem.utility(boss(boss(ann)) == ann);
    refusal = {"a variable or a known constant"};
  }
  SUBCASE("an entity as a binder") {
    problem.utility(exists(ann, true));
    refusal = {"only a variable can be bound"};
  }
  SUBCASE("endless nesting") {
    Formula total = 0;
    for (int i = 0; i < 100'000; ++i) total = total + 1;
    problem.utility(total);
    refusal = {"nested deeper than the limit"};
  }
  CHECK(messages(problem.build()) == refusal);
}

}  // namespace intrigue::lang_test
