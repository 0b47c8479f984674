#include <doctest/doctest.h>

#include <random>

#include "intrigue/lang/limits.hpp"

#include "lang/support.hpp"

namespace intrigue::lang_test {

TEST_CASE("& is looser than |, and * than +") {
  CHECK(read_value("a() | b() & c()") == "((a() | b()) & c())");
  CHECK(read_value("1 + 2 * 3") == "((1 + 2) * 3)");
  CHECK(read_value("1 + 8 / 2") == "((1 + 8) / 2)");
}

TEST_CASE("each operator has its own level and groups to the right") {
  CHECK(read_value("10 - 3 - 2") == "(10 - (3 - 2))");
  CHECK(read_value("10 - 3 + 2") == "((10 - 3) + 2)");
  CHECK(read_value("n() < 1 == m() > 2") == "((n() < 1) == (m() > 2))");
  CHECK(read_value("at(Ann) : place == a()") == "((at(Ann) : place) == a())");
}

TEST_CASE("a prefix form reaches as far as the next looser operator") {
  CHECK(read_value("!n() == 1 | b()") == "(!((n() == 1)) | b())");
  CHECK(read_value("exists(v : place) a() & b()") == "(exists($0 place, a()) & b())");
  CHECK(read_value("sum(v : character) f(v) + 1 > 2") == "(sum($0 character, (f($0) + 1)) > 2)");
  CHECK(read_value("1 + sum(v : character) f(v) * 2") == "((1 + sum($0 character, f($0))) * 2)");
}

TEST_CASE("an else takes a sum, unless another else follows") {
  CHECK(read_value("if(c()) 0 else 1 + n()") == "if(c(), 0, (1 + n()))");
  CHECK(read_value("if(c()) 2 else 0 + if(d()) 1 else 0") == "(if(c(), 2, 0) + if(d(), 1, 0))");
  CHECK(read_value("if(a()) 1 elseif(b()) 2 else 0 + if(c()) 3 elseif(d()) 4 else 0") ==
        "(if(a(), 1, b(), 2, 0) + if(c(), 3, d(), 4, 0))");
}

TEST_CASE("an if stops at &, unless an else is still to come") {
  CHECK(read_value("if(c()) a() & b()") == "(if(c(), a(), True) & b())");
  CHECK(read_value("if(c()) a() else b() & d()") == "(if(c(), a(), b()) & d())");
  CHECK(read_value("if(c()) a() & b() else d() & e()") == "if(c(), (a() & b()), (d() & e()))");
  CHECK(read_value("e() & if(c()) a() & b() else d()") == Has{"no \"if\" can take this branch"});
}

TEST_CASE("a dangling else belongs to the outer if") {
  CHECK(read_value("if(c()) if(d()) a() else b()") == "if(c(), if(d(), a(), True), b())");
}

TEST_CASE("else if is refused in favour of elseif") {
  CHECK(read_value("if(c()) 1 else if(d()) 2 else 3") == Has{"Write \"elseif\""});
}

TEST_CASE("only a list of two or more may end in a spare operator") {
  CHECK(read_value("a() & b() &") == "(a() & b())");
  CHECK(read_value("(a() | b() | & c())") == "((a() | b()) & c())");
  CHECK(read_value("a() &") == Has{"nothing follows this operator"});
}

TEST_CASE("a grouping that defies habit warns with its brackets, and is an error in a .story file") {
  for (const auto& [written, meant] : std::vector<std::pair<std::string, std::string>>{
           {"a() | b() & c()", "(a() | b()) & c()"},
           {"2 * 3 + 1", "2 * (3 + 1)"},
           {"1 - 8 / 2", "(1 - 8) / 2"},
           {"9 - 3 - 2 - 1", "9 - (3 - (2 - 1))"},
           {"8 / 4 / 2", "8 / (4 / 2)"},
           {"if(c()) a() & b()", "(if(c()) a()) & b()"},
           {"forall(p : place) if(c()) a() & b()", "(forall(p : place) if(c()) a()) & b()"},
           {"if(c()) a() & b() else d() & e()", "if(c()) (a() & b()) else (d() & e())"},
           {"if(c()) if(d()) a() else b()", "if(c()) (if(d()) a()) else b()"},
           {"a() & // why\n  b() | c()", "a() & (b() | c())"}}) {
    CHECK(warnings("utility(): " + written) == Has{"It is read as " + meant + "."});
    CHECK_FALSE(with_cast("utility(): " + written, "test.story"));
    CHECK(with_cast("utility(): " + meant, "test.story"));
    CHECK(read_value(written) == read_value(meant));
  }
}

TEST_CASE("a grouping that habit agrees with does not warn") {
  CHECK(warnings("utility(): 1 - 2 + 3 + 4;").empty());
  CHECK(warnings("utility(): 6 / 2 * 3;").empty());
  CHECK(warnings("utility(): a() & if(c()) b();").empty());
  CHECK(warnings("utility(): believes(Ann, a() | b()) & c();").empty());
  CHECK(warnings("utility(): if(a() & b()) 2 else 0 + if(d()) 1 else 0;").empty());
}

TEST_CASE("deep beliefs, long sums and longer lists are read") {
  CHECK(warnings("utility(): " + repeat("believes(Ann, ", 900) + "a()" + repeat(")", 900)).empty());
  CHECK(warnings("utility(): " + repeat("n() + ", 900) + "1").empty());
  CHECK(warnings("utility(): " + repeat("if(a()) 1 else 0 + ", 900) + "1").empty());
  CHECK(warnings("utility(): " + repeat("if(a()) 1 elseif(b()) 2 else 0 + ", 400) + "1").empty());
  CHECK(warnings("utility(): if(a()) 1 " + repeat("elseif(b()) 2 ", 5000) + "else 0").empty());
  CHECK(warnings("utility(): " + repeat("a() & ", 20'000) + "b()").empty());
}

TEST_CASE("nesting past the limit is refused, whatever it is made of") {
  const Has refusal{"limit of " + std::to_string(max_nesting)};
  CHECK(errors(repeat("(", 10'000) + "a()" + repeat(")", 10'000)) == refusal);
  CHECK(errors(repeat("believes(Ann, ", 10'000) + "a()" + repeat(")", 10'000)) == refusal);
  CHECK(errors(repeat("!", 10'000) + "a()") == refusal);
  CHECK(errors("n() = " + repeat("1 + ", 10'000) + "1") == refusal);
  CHECK(errors(repeat(repeat("!", 600) + "(", 2) + "a()))") == refusal);
}

TEST_CASE("a stray token after a long sum is the one blamed") {
  CHECK(errors("n() = " + repeat("1 + ", 47) + "1\noops;") == Has{":3:1: error: expected an operator or \";\""});
  CHECK(errors("n() = " + repeat("1 + 2 - 3 * 4 / ", 12) + "1\nelse 2;") == Has{":3:1: error: no \"if\""});
}

TEST_CASE("any run of tokens is either read or refused with a place") {
  const std::vector<std::string> words{
      "a()", "n()",  "1", "Ann", "if(c())", "elseif(d())",    "else", "&",      "|", "!", "=",
      "==",  "+",    "*", "-",   ":",       "sum(v : place)", "(",    ")",      ";", "{", "}",
      ",",   "type", "?", "/*",  "action",  "believes(Ann,",  "\n",   "effect:"};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text = round % 2 == 0 ? "action go() { effect: " : "";
    for (auto left = random() % 10; left > 0; --left) text += words[random() % words.size()] + ' ';
    const auto problem = with_cast(text);
    CHECK_MESSAGE((problem || (!problem.diagnostics().empty() && problem.diagnostics().front().line >= 2)), text);
  }
}

}  // namespace intrigue::lang_test
