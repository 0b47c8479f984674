#include <doctest/doctest.h>

#include "lang/support.hpp"

namespace intrigue::lang_test {

TEST_CASE("numbers and booleans do not mix") {
  CHECK(read_value("a() + 1") == Has{"this is a boolean, but must be a number"});
  CHECK(read_value("n() & a()") == Has{"this is a number, but must be a boolean"});
  CHECK(read_value("at(Ann)") == Has{"a utility is a number or a boolean"});
}

TEST_CASE("? is a number or an entity, never a boolean or an argument") {
  CHECK(read_effect("n() = ? + 1 & at(Ann) = ?") == "((n() = (? + 1)) & (at(Ann) = ?))");
  CHECK(read_effect("a() = ?") == Has{"must be a boolean"});
  CHECK(read_value("f(?)") == Has{"a variable or a known constant"});
}

TEST_CASE("a comparison that cannot be meant is a warning") {
  CHECK(warnings("utility(): a() == 0;") == Has{"never equal"});
  CHECK(warnings("utility(): a() != ?;") == Has{"never equal"});
  CHECK(warnings("utility(): Ann < Bob;") == Has{"only numbers have an order"});
  CHECK(warnings("utility(): ? > ?;") == Has{"only numbers have an order"});
  CHECK(warnings("utility(): n() == ? & at(Ann) != ? & a() == b() & Ann != Hall;").empty());
}

TEST_CASE("a type test is for entities") {
  CHECK(read_value("n() : number") == Has{"cannot test for a number"});
  CHECK(warnings("utility(): n() : place;") == Has{"never holds"});
}

TEST_CASE("the branches of an if share a type") {
  CHECK(read_effect("at(Ann) = if(a()) ? else Hall") == "(at(Ann) = if(a(), ?, Hall))");
  CHECK(read_value("1 + if(a()) ? else 2") == "(1 + if(a(), ?, 2))");
  CHECK(read_effect("at(Ann) = if(a()) Hall else Bob") == Has{"must be of type place"});
  CHECK(read_value("if(a()) 1 else b()") == Has{"different kinds of value"});
  CHECK(read_value("if(a()) 1") == Has{"needs an \"else\""});
}

TEST_CASE("a quantifier's variable is out of reach after &") {
  CHECK(read_value("exists(p : place) at(Ann) == p & at(Bob) == p") == Has{"brackets around"});
}

TEST_CASE("effects become assignments") {
  CHECK(read_effect("a() & !b() & n() == 1") == "((a() = True) & (b() = False) & (n() = 1))");
  CHECK(read_effect("a() != False & b() != c()") == "((a() = True) & (b() = !(c())))");
  CHECK(read_effect("if(a()) b()") == "if(a(), (b() = True), True)");
}

TEST_CASE("a ! on an effect is pushed inward") {
  CHECK(read_effect("!(a() | b())") == "((a() = False) & (b() = False))");
  CHECK(read_effect("!exists(x : character) believes(x, a())") == "forall($0 character, believes($0, (a() = False)))");
  CHECK(read_effect("!(n() != 1)") == "(n() = 1)");
  CHECK(read_effect("!(a() = b())") == "(a() = !(b()))");
  CHECK(read_effect("!(if(a()) b())") == "if(a(), (b() = False), True)");
}

TEST_CASE("a belief effect keeps track of where its right side is read") {
  CHECK(read_effect("believes(Ann, n() = m())") == "believes(Ann, (n() = m()))");
  CHECK(read_effect("believes(Ann, n()) = m()") == "(believes(Ann, n()) = m())");
}

TEST_CASE("what does not say exactly what to set is no effect") {
  for (const char* text : {"a() | b()", "a() = b() | c()", "!(a() & b())", "exists(p : place) a()", "n() < 1", "False",
                           "n() != 1", "!(n() = 1)", "n()", "1 == n()", "at(Ann) = Bob"}) {
    CHECK(read_effect(text) == Has{"error"});
  }
}

TEST_CASE("a question may have any type, and is always strict") {
  const auto problem = with_cast("");
  const auto where = parse_expression(*problem, {"question", "believes(Ann, at(Bob))"});
  CHECK(problem->types[where->type].name == "place");
  CHECK(messages(parse_expression(*problem, {"question", "1 + 2 * 3"})) == Has{"question:1:1: error: + and - bind"});
  CHECK_FALSE(parse_expression(*problem, {"question", "a() b()"}));
  CHECK_FALSE(parse_expression(*problem, {"question", ""}));
}

}  // namespace intrigue::lang_test
