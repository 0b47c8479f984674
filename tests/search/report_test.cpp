#include "intrigue/search/report.hpp"

#include <doctest/doctest.h>

namespace intrigue {
namespace {

Step step(const char* action, std::vector<Explanation> reasons = {}) { return {{}, action, std::move(reasons)}; }

/// Ann asks Bob, expecting him to ask Cy, whom she thinks he expects to pay.
Story errand() {
  const Plan cy{{}, {{"owes(Cy)", "False", true}}, 0, 1};
  const Plan bob{{step("pay(Cy)", {{"Cy", cy}}), step("thank()")}, {{"coins(Bob)", "2", true}}, 0.5, 2};
  const Plan ann{
      {step("ask(Bob, Cy)", {{"Bob", bob}})}, {{"alive(Ann)", "True", false}, {"glad()", "True", true}}, 1, 3};
  return {{step("rain()"), step("ask(Ann, Bob)", {{"Ann", ann}})}, {}, 0, 1};
}

TEST_CASE("the text gives each reason in words, with only the facts that change") {
  CHECK(to_text(errand()) == R"(1. rain()
   This just happens: it needs nobody's consent.

2. ask(Ann, Bob)
   Ann wants glad() (utility 1 to 3) and expects next:
     - ask(Bob, Cy)
       Ann thinks Bob wants coins(Bob) = 2 (utility 0.5 to 2)
         and expects next: pay(Cy), then thank().

The author gets a higher utility (utility 0 to 1).
)");
}

TEST_CASE("the text shows as many levels of reasons as are asked for") {
  CHECK(reason_depth(errand()) == 3);
  CHECK(to_text(errand(), {.reasons = 0}).starts_with("1. rain()\n2. ask(Ann, Bob)\nThe author"));
  CHECK(to_text(errand(), {.reasons = 1}).find("thinks") == std::string::npos);
  CHECK(to_text(errand(), {.reasons = 3}).find("Ann thinks Bob thinks Cy wants not owes(Cy)") != std::string::npos);
}

TEST_CASE("the line holds the story's own actions") { CHECK(to_line(errand()) == "rain() ask(Ann, Bob)\n"); }

TEST_CASE("the tree holds every explanation, and a goal with no facts is True") {
  CHECK(to_tree(errand()) == R"(rain()
ask(Ann, Bob)
| ask(Bob, Cy)
| | pay(Cy)
| | | goal(Cy, owes(Cy) == False)
| | thank()
| | goal(Bob, coins(Bob) == 2)
| goal(Ann, alive(Ann) == True & glad() == True)
goal(True)
)");
}

}  // namespace
}  // namespace intrigue
