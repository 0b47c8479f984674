#include "intrigue/search/report.hpp"

#include <doctest/doctest.h>

#include "intrigue/search/report_feelings.hpp"

namespace intrigue {
namespace {

Step step(const char* action, std::vector<Explanation> reasons = {}) { return {{}, action, std::move(reasons)}; }

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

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

TEST_CASE("a reason by emotion names the emotion's cause, and claims no gain in utility") {
  const Plan costly{{}, {{"coins(Tom)", "1", true, true}}, 2, 1};
  const Emotion relief{.kind = EmotionKind::relief, .intensity = 2, .prospect = {"walk()", "rob(Tom)"}};
  CHECK(has(to_text({{step("arm()", {{"Tom", costly, {relief}}})}, {}, 0, 1}),
            "Tom wants relief from the fear of rob(Tom), at the price of coins(Tom) = 1 (utility 2 to 1) and"));
  const std::vector<Emotion> mixed{{.kind = EmotionKind::happy_for, .toward = "Ann"},
                                   {.kind = EmotionKind::gloating, .toward = "Bob"}};
  CHECK(has(to_text({{step("tell()", {{"Tom", {{}, {}, 2, 2}, mixed}})}, {}, 0, 1}),
            "Tom wants a gain for Ann and a loss for Bob (utility stays 2) and"));
}

TEST_CASE("a hope is told when it is new, and feelings that are incomplete say so") {
  const auto hoping = [](double intensity, std::vector<std::string> steps) {
    return Step{{}, "go()", {}, {{"Tom", {{EmotionKind::hope, intensity, 0, "", std::move(steps), 4}}}}};
  };
  const Step hurried{{}, "go()", {}, {{"Tom", {{EmotionKind::joy, 1}}, false}}};
  const std::string text =
      to_text({{hoping(2, {"go()", "win()"}), hoping(2, {"win()"}), hoping(3, {"win()"}), hurried}, {}});
  CHECK(has(text, "Tom feels Hope 2 of utility 4 through go(), then win().\n"));
  CHECK(!has(text, "Hope 2 of utility 4 through win()"));
  CHECK(has(text, "Tom feels Hope 3"));
  CHECK(has(text, "Tom feels Joy 1.\n   Left out, as they took too long to work out: the hopes and fears of Tom.\n"));
}

TEST_CASE("a preference names the other plan, and the features that decide") {
  // Features 4 and 7 are social and polite.
  const RatedPlan rude{{"go()", "steal()"}, {{0, 0, 0, 0, 0, 0, 0, 0.5}, {0, 0, 0, 0, 0, 0, 0, -0.25}, -0.25}};
  const RatedPlan civil{{"buy()"}, {{0, 0, 0, 0, 1, 0, 0, 1}, {0, 0, 0, 0, 0.125, 0, 0, -0.5}, -0.375}};
  CHECK(out_of_character("Tom", {civil, rude}) ==
        "It is out of character for Tom, who prefers go(), then steal(). That scores -0.25 against -0.375, being less "
        "polite (agreeableness).");
  CHECK(preference_text("Tom", {rude, civil}) ==
        "This suits Tom better than buy():\n  it scores -0.25 against -0.375, being less polite (agreeableness).\n");
  CHECK(has(preference_text("Tom", {civil, rude, 0.5}), "against -0.25, within the tolerance of 0.5."));
  CHECK(preference_text("Tom", {rude, rude}) == "This suits Tom as well as go(), then steal(): both score -0.25.\n");
  CHECK(preference_text("Tom", {rude}) == "Tom sees no other way to act.\n");
}

}  // namespace
}  // namespace intrigue
