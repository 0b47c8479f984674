#include <doctest/doctest.h>

#include "intrigue/lang/limits.hpp"

#include "lang/support.hpp"

namespace intrigue::lang_test {

TEST_CASE("a problem is named after its file") { CHECK(with_cast("", "plays/heist.v2.story")->name == "heist.v2"); }

TEST_CASE("characters come first in entity order") {
  const auto problem = with_cast("entity Cy : guard; type guard : character;");
  CHECK(show(*problem) == Has{"entity(Ann, Bob, Cy, Hall, Yard)"});
  CHECK(problem->character_count == 3);
}

TEST_CASE("declaring again adds parents and types") {
  CHECK(show(*with_cast("type place : spot; type character : spot;")) == Has{"spot(Ann, Bob, Hall, Yard)"});
  CHECK(show(*with_cast("entity Yard : character;")) == Has{"character(Ann, Bob, Yard)"});
}

TEST_CASE("names may be used before they are declared") {
  CHECK(warnings("open(Box); property open(x : item) : boolean; entity Box : item;").empty());
}

TEST_CASE("the type hierarchy has no cycle, and only entities in it") {
  CHECK(warnings("type t : t;").empty());
  CHECK(errors("type s : t; type t : u; type u : s;") == Has{"cycle"});
  CHECK(errors("type entity : thing;") == Has{"cycle"});
  CHECK(errors("type age : number;") == Has{"no entities, parents or subtypes"});
  CHECK(errors("entity Lit : boolean;") == Has{"no entities, parents or subtypes"});
}

TEST_CASE("more types than the limit are refused") {
  std::string text;
  for (std::size_t i = 0; i < max_types; ++i) text += "type t" + std::to_string(i) + ";";
  CHECK(errors(text) == Has{"more types than the limit"});
}

TEST_CASE("an entity's new type is suspect only when it is unused and spelt like another") {
  CHECK(warnings("entity Cy : charcter;") == Has{"Did you mean \"character\"?"});
  CHECK(warnings("entity Attic : plaec;") == Has{"Did you mean \"place\"?"});
  CHECK(warnings("entity Box : item;").empty());
  CHECK(warnings("entity Dish : plate; property clean(x : plate) : boolean;").empty());
  CHECK(warnings("type plate; entity Dish : plate;").empty());
}

TEST_CASE("an action's sections have defaults") {
  CHECK(show(*with_cast("action go() {};")) == Has{"go {True; True; True; }"});
}

TEST_CASE("parameters, the observer and binders take slots in turn") {
  CHECK(show(*with_cast("action go(Bob, x : character,) { observing(o : character): exists(p : place) (at(o) == p & "
                        "at(x) == p); consenting: x, Bob, x; };")) ==
        Has{"go Bob x:character {True; True; exists($3 place, ((at($2) == $3) & (at($1) == $3))); $1, Bob}"});
}

TEST_CASE("a variable hides an entity or an outer variable") {
  CHECK(read_value("sum(Ann : character) sum(Ann : character) f(Ann)") ==
        "sum($0 character, sum($1 character, f($1)))");
}

TEST_CASE("a variable ranges over entities or truth values") {
  CHECK(warnings("action go(x : boolean, 3, True) { effect: a() = x; };").empty());
  CHECK(errors("action go(x : number) {};") == Has{"cannot range over all numbers"});
  CHECK(errors("action go(?) {};") == Has{"a parameter without a type"});
}

TEST_CASE("only characters consent, observe and have utilities") {
  CHECK(warnings("action go() { consenting: (); }; action stay() { consenting: ; };").empty());
  CHECK(errors("action go(x : entity) { consenting: x; };") == Has{"must be of type character"});
  CHECK(errors("action go() { consenting: at(Ann); };") == Has{"a fluent cannot consent"});
  CHECK(errors("action go() { observing(p : place): True; };") == Has{"over all characters"});
  CHECK(errors("trigger go() { consenting: Ann; };") == Has{"a trigger has no \"consenting\""});
  CHECK(errors("utility(Hall): 1;") == Has{"must be of type character"});
}

TEST_CASE("a repeated section or utility replaces the earlier, with a warning") {
  const auto problem = with_cast("action go() { effect: a(); effect: b(); }; utility(Bob): 1; utility(Bob): 2;");
  CHECK(problem.diagnostics().size() == 2);
  CHECK(show(*problem, problem->actions.front().effect) == "(b() = True)");
  CHECK(show(*problem, *problem->utilities.back()) == "2");
}

TEST_CASE("a use picks the first signature that covers its declared types") {
  const std::string overload = "entity Box : item; property at(i : item) : character;";
  CHECK(warnings(overload + "at(Box) = Ann; at(Ann) = Hall;").empty());
  CHECK(errors(overload + "utility(): exists(x : entity) at(x) == Ann;") == Has{"no \"at\" takes arguments"});
  CHECK(errors("f() = 1;") == Has{"does not take 0 arguments"});
}

TEST_CASE("signatures that match one call are an error, or a warning when both have variables") {
  CHECK(errors("property at(Ann) : place;") == Has{"at(Ann) matches both"});
  CHECK(errors("action go() {}; trigger go() {};") == Has{"go() matches both"});
  CHECK(warnings("property at(x : entity) : place;") == Has{"warning: at(Ann) matches both"});
  CHECK(warnings("action go(Ann) {}; action go(Bob) {}; action go(p : place) {}; action at(Ann) {};").empty());
}

TEST_CASE("the parts of an initial & are separate steps") {
  CHECK(with_cast("(a() & b()) & c();")->initial.size() == 3);
  CHECK(with_cast("!(a() | b());")->initial.size() == 1);
}

}  // namespace intrigue::lang_test
