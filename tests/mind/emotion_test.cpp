// Each emotion, in the smallest story that causes it.
#include "mind/twins.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::must;

/// Nobody consents to most of these, so nobody expects them.
constexpr const char* village = R"(
  entity Ann : character; entity Bob : character;
  property purse(c : character) : number; property hired() : boolean; property door_open() : boolean;
  utility(Ann): purse(Ann); utility(Bob): purse(Bob);
  action find(c : character) { effect: purse(c) = purse(c) + 3; };
  action lose(c : character) { effect: purse(c) = purse(c) - 2; };
  action lose_unawares(Bob) { effect: purse(Bob) = purse(Bob) - 2; observing(c : character): False; };
  action flood() { effect: purse(Ann) = purse(Ann) - 1 & purse(Bob) = purse(Bob) - 4; };
  action fine() { effect: purse(Ann) = purse(Ann) - 1 & purse(Bob) = purse(Bob) + 5; };
  action hire() { effect: hired(); };
  action sack() { effect: !hired(); };
  action work(Ann) { precondition: hired(); effect: !hired() & purse(Ann) = purse(Ann) + 6; consenting: Ann; };
  action open() { effect: door_open(); };
  action shut() { effect: !door_open(); };
  action burgle(Bob) {
    precondition: door_open();
    effect: !door_open() & purse(Ann) = purse(Ann) - 7 & purse(Bob) = purse(Bob) + 1;
    consenting: Bob;
  };
)";

/// All that Ann feels at the last step.
std::string felt(const std::string& steps) {
  Twins twins(must(parse_problem({"village.story", village})), {.limits = {.character = 2, .epistemic = 1}});
  twins.play(steps);
  return text_of(twins.emotions("Ann"));
}

TEST_CASE("Joy comes of a gain") { CHECK(felt("find(Ann)") == "Joy 3"); }
TEST_CASE("Distress comes of a loss") { CHECK(felt("lose(Ann)") == "Distress 2"); }
TEST_CASE("Hope comes of an expected gain") { CHECK(felt("hire()") == "Hope 6"); }
TEST_CASE("Fear comes of an expected loss") { CHECK(felt("open()") == "Fear 7"); }
TEST_CASE("Satisfaction comes of a hope fulfilled") { CHECK(felt("hire() work(Ann)") == "Joy 6, Satisfaction 6"); }
TEST_CASE("FearsConfirmed comes of a fear fulfilled") {
  CHECK(felt("open() burgle(Bob)") == "Distress 7, FearsConfirmed 7, Resentment(Bob) 1");
}
TEST_CASE("Disappointment comes of a hope ended") { CHECK(felt("hire() sack()") == "Disappointment 6"); }
TEST_CASE("Relief comes of a fear ended") { CHECK(felt("open() shut()") == "Relief 7"); }
TEST_CASE("HappyFor comes of another's gain") { CHECK(felt("find(Bob)") == "HappyFor(Bob) 3"); }
TEST_CASE("Resentment comes of another's gain at a loss") { CHECK(felt("fine()") == "Distress 1, Resentment(Bob) 5"); }
TEST_CASE("Gloating comes of another's loss") { CHECK(felt("lose(Bob)") == "Gloating(Bob) 2"); }
TEST_CASE("Pity comes of a shared loss") { CHECK(felt("flood()") == "Distress 1, Pity(Bob) 4"); }
TEST_CASE("nothing comes of a step that goes unseen") { CHECK(felt("lose_unawares(Bob)").empty()); }

TEST_CASE("an intensity is scaled by the span of the utility, or by 1 if that has no bound") {
  const auto scaled_joy = [](const std::string& utility) {
    Psyche psyche(testing::load(R"(entity Ann : character; property fed() : boolean; property n() : number;
      action eat() { effect: fed(); }; action count() { effect: n() = n() + 1; }; utility(Ann): )" +
                                utility));
    REQUIRE_FALSE(psyche.act({}));
    return must(psyche.emotions("Ann")).at(0).scaled;
  };
  CHECK(scaled_joy("fed();") == 1);
  CHECK(scaled_joy("fed(); span(Ann): 8;") == 0.125);
  CHECK(scaled_joy("if(fed()) 5 else 0; span(Ann): 2;") == 1);
  CHECK(scaled_joy("(if(fed()) 1 else 0) - (if(n() > 0) 3 else 0);") == 0.25);
  CHECK(scaled_joy("(if(fed()) 0.5 else 0) + n();") == 0.5);
}

}  // namespace
}  // namespace intrigue::reference
