#include <doctest/doctest.h>

#include <cmath>

#include "intrigue/lang/builder.hpp"

#include "lang/support.hpp"

namespace intrigue::lang_test {
namespace {

constexpr CharacterId ann{0};
constexpr CharacterId bob{1};

void check_ann_and_bob(const Result<Problem>& problem) {
  REQUIRE_MESSAGE(bool(problem), messages(problem));
  const Temperament& hers = problem->temperaments[ann];
  CHECK(hers.traits == std::array{0.5, -1.0, 1.0, -0.25, 0.75});
  CHECK(hers.likings == std::vector{std::pair(bob, -1.0)});
  CHECK(hers.tolerance == 0);
  CHECK(!hers.span);
  const Temperament& his = problem->temperaments[bob];
  CHECK(his.traits == Temperament().traits);
  CHECK(his.likings.empty());
  CHECK(his.tolerance == 0.1);
  CHECK(his.span == 4);
}

TEST_CASE("statements fill in a character's temperament") {
  check_ann_and_bob(
      with_cast("openness(Ann): 0.5; conscientiousness(Ann): -1; extraversion(Ann): 1; agreeableness(Ann): -.25;"
                "neuroticism(Ann): 0.75; likes(Ann, Bob): -1; tolerance(Bob): 0.1; span(Bob): 4;"));
}

TEST_CASE("the builder fills in and checks a temperament as text does") {
  build::ProblemBuilder pair("pair");
  const build::Formula her = pair.entity("Ann", {"character"});
  const build::Formula him = pair.entity("Bob", {"character"});
  for (std::uint8_t trait = 0; const double value : {0.5, -1.0, 1.0, -0.25, 0.75}) {
    pair.trait(her, Trait{trait++}, value);
  }
  pair.likes(her, him, -1);
  pair.tolerance(him, 0.1);
  pair.span(him, 4);
  check_ann_and_bob(pair.build());
  pair.trait(him, Trait::openness, std::nan(""));
  CHECK(messages(pair.build()) == Has{"\"openness\" takes a plain number from -1 to 1"});
}

TEST_CASE("the words of a temperament can still name properties") {
  const auto problem = with_cast(
      "property likes(x : character, y : character) : boolean; property span(x : character) : place;\n"
      "likes(Ann, Bob); span(Ann) = Hall; likes(Bob, Ann): 1;\n"
      "action go() { precondition:\nspan(Ann) : place; effect: !likes(Ann, Bob); };");
  REQUIRE_MESSAGE(bool(problem), messages(problem));
  CHECK(problem->initial.size() == 2);
  CHECK(problem->temperaments[ann].likings.empty());
  CHECK(problem->temperaments[bob].likings.size() == 1);
}

TEST_CASE("a bad temperament is told what is wrong") {
  CHECK(errors("openness(Ann): 1.5;") == Has{"2:16: error: \"openness\" takes a number from -1 to 1"});
  CHECK(errors("likes(Ann, Bob): -2;") == Has{"from -1 to 1"});
  CHECK(errors("tolerance(Ann): -0.1;") == Has{"0 or more"});
  CHECK(errors("span(Ann): 0;") == Has{"above 0"});
  for (const std::string value : {"True", "?", "n()", "high", "1 / 2"}) {
    CHECK(errors("openness(Ann): " + value + ";") == Has{"takes a plain number"});
  }
  CHECK(errors("openness(Hall): 1;") == Has{"character"});
  CHECK(errors("openness(?): 1;") == Has{"error"});
  CHECK(errors("openness(): 1;") == Has{"takes one character"});
  CHECK(errors("likes(Ann): 1;") == Has{"takes two characters"});
  CHECK(errors("likes(Ann, Ann): 1;") == Has{"only others"});
  CHECK(errors("likes(Ann, bob): 1;") == Has{"Did you mean \"Bob\"?"});
  CHECK(errors("extroversion(Ann): 1;") == Has{"Did you mean \"extraversion\"?"});
  CHECK(errors("openness(Ann) = 1;") == Has{"use a colon"});
  CHECK(errors("openness Ann: 1;") == Has{"For example: openness(Ann): 0.5;"});
  CHECK(errors("openness(Ann): 1\nspan(Ann): 4;") == Has{"a \";\" is missing"});
}

TEST_CASE("a value given twice is a warning, and the later one counts") {
  const std::string twice = "likes(Ann, Bob): 1; likes(Bob, Ann): 1; likes(Ann, Bob): -1;";
  const auto problem = with_cast(twice);
  REQUIRE(problem.diagnostics().size() == 1);
  CHECK(messages(problem) == Has{"warning: this \"likes\" replaces the earlier one"});
  CHECK(problem->temperaments[ann].likings == std::vector{std::pair(bob, -1.0)});
  CHECK(!with_cast(twice, "test.story"));
}

}  // namespace
}  // namespace intrigue::lang_test
