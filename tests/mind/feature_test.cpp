// Each plan feature, as all that its trait has to go on in a choice between two plans.
#include <algorithm>

#include "mind/twins.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::must;

/// Ann can do one job. `alone` is the dullest.
constexpr const char* market = R"(
  entity Ann : character; entity Bob : character;
  property purse(c : character) : number; property done() : boolean; property ready() : boolean;
  utility(): done(); utility(Ann): purse(Ann); utility(Bob): purse(Bob);
)";

/// An action that ends the choice and earns Ann this much.
std::string job(const std::string& call, const std::string& needs = "True", const std::string& also = "True",
                const std::string& consenting = "Ann", const std::string& wage = "1") {
  return "action " + call + " { precondition: !done() & " + needs + "; effect: done() & purse(Ann) = purse(Ann) + " +
         wage + " & " + also + "; consenting: " + consenting + "; };";
}

const std::string alone = job("alone()");
const std::string slowly =
    "action prepare() { precondition: !ready(); effect: ready(); consenting: Ann; };" + job("finish()", "ready()");

/// Bob can take 2 from Ann, once.
std::string theft(const std::string& needs) {
  return "action rob() { precondition: purse(Bob) == 0 & " + needs +
         "; effect: purse(Ann) = purse(Ann) - 2 & purse(Bob) = 1; consenting: Bob; };";
}

struct Choice {
  std::string steps;
  double value;
};

/// A high trait picks the first plan and a low one the second, by this feature alone.
void check_feature(std::string_view name, const std::string& actions, const Choice& high, const Choice& low) {
  const auto feature = static_cast<std::size_t>(std::ranges::find(feature_names, name) - feature_names.begin());
  for (const double trait : {1, -1}) {
    CAPTURE(trait);
    Problem problem = must(parse_problem({"market.story", market + actions}));
    problem.temperaments.front().span = 4;
    problem.temperaments.front().traits.at(feature / 2) = trait;
    Twins twins(std::move(problem), {.limits = {.character = 2, .epistemic = 1}});
    const std::vector<RatedPlan> ranking = twins.ranking("Ann");
    REQUIRE(ranking.size() == 2);
    const std::array choices = trait > 0 ? std::array{high, low} : std::array{low, high};
    for (std::size_t place = 0; place < 2; ++place) {
      CHECK(text_of(ranking[place]) == choices[place].steps);
      CHECK(ranking[place].rating.features[feature] == choices[place].value);
      CHECK(ranking[place].rating.shares[feature] == trait * choices[place].value / 2);
    }
    CHECK(ranking[0].rating.score - ranking[1].rating.score == (high.value - low.value) / 2);
    CHECK(twins.verdict(choices[0].steps) == Verdict::valid);
    CHECK(twins.verdict(choices[1].steps) == Verdict::unexplained_step);
  }
}

TEST_CASE("a creative plan fulfils a greater hope") {
  check_feature("creative", alone + job("grand()", "True", "True", "Ann", "3"), {"grand()", 0.75}, {"alone()", 0.25});
}

TEST_CASE("an intelligent plan leaves less to fear") {
  check_feature("intelligent", alone + job("flaunt()", "True", "ready()") + theft("ready()"), {"alone()", 1},
                {"flaunt()", 0.5});
}

TEST_CASE("a plan with self-efficacy leaves less to others") {
  const std::string ask = "property asked() : boolean; action ask() { effect: asked(); consenting: Ann; };";
  check_feature("self_efficacy", slowly + ask + job("help()", "asked()", "purse(Bob) = 1", "Bob"),
                {"prepare() finish()", 1}, {"ask() help()", 0.5});
}

TEST_CASE("an efficient plan is shorter") {
  check_feature("efficient", alone + slowly, {"alone()", 1}, {"prepare() finish()", 0.5});
}

TEST_CASE("a social plan has others take part") {
  check_feature("social", alone + job("team(Bob)", "True", "purse(Bob) = 1", "Ann, Bob"), {"team(Bob)", 1},
                {"alone()", 0});
}

TEST_CASE("an assertive plan involves others without asking") {
  check_feature("assertive", alone + job("order(Bob)"), {"order(Bob)", 1}, {"alone()", 0});
}

TEST_CASE("a compassionate plan does others good") {
  check_feature("compassionate", alone + job("share()", "True", "purse(Bob) = 3"), {"share()", 0.75}, {"alone()", 0});
}

TEST_CASE("a polite plan does others no harm") {
  check_feature("polite", alone + job("cheat()", "True", "purse(Bob) = -3"), {"alone()", 1}, {"cheat()", 0.25});
}

TEST_CASE("a plan that relieves stress ends a fear") {
  check_feature("stress_relief", alone + job("lock()", "True", "ready()") + theft("!ready()"), {"lock()", 0.5},
                {"alone()", 0});
}

TEST_CASE("a neurotic plan strays from the shortest way") {
  check_feature("neurotic", alone + slowly, {"prepare() finish()", 0.5}, {"alone()", 0});
}

TEST_CASE("a joint plan is on offer if the partner is believed to want it, however short plans must be") {
  const std::string deluded = "believes(Ann, believes(Bob, !ready())); ready();";
  const std::string text = market + deluded + job("team(Bob)", "ready()", "purse(Bob) = 1", "Ann, Bob");
  for (const int limit : {0, 1, 2}) {
    const auto plans = [&](int epistemic) {
      const Limits limits{.character = limit, .epistemic = epistemic};
      return Twins(must(parse_problem({"market.story", text})), {.limits = limits}).ranking("Ann").size();
    };
    CHECK(plans(0) == 1);
    CHECK(plans(1) == 0);
  }
}

}  // namespace
}  // namespace intrigue::reference
