// What Tom feels and prefers in domains/toms_tale.story, with a character limit of 4.
#include <algorithm>
#include <map>

#include "mind/twins.hpp"
#include "support/stories.hpp"

namespace intrigue::reference {
namespace {

using testing::must;
using Traits = decltype(Temperament::traits);

const std::string to_town = "walk(Tom, Home, Town) ";
const std::string to_forest = "walk(Tom, Home, Forest) ";
const std::string buy_sword = "buy(Tom, Sword, Merchant) ";
const std::string on_to_forest = "walk(Tom, Town, Forest) ";

const std::map<std::string, std::string> plans{
    {"Buy", to_town + "buy(Tom, Medicine, Merchant)"},
    {"Steal", to_town + "steal(Tom, Medicine, Merchant)"},
    {"Brew", to_forest + "brew(Tom)"},
    {"Sword", to_town + buy_sword + on_to_forest + "brew(Tom)"},
    {"Detour", to_town + on_to_forest + "brew(Tom)"},
};

constexpr const char* path = INTRIGUE_SOURCE_DIR "/domains/toms_tale.story";
constexpr Limits limits{.author = 4, .character = 4, .epistemic = 2};

/// `more` is added to the file.
Twins tale(bool emotions, const std::string& more = "") {
  Source source = must(read_source(path));
  source.text += more;
  return {must(parse_problem(source)), {.limits = limits, .mind = {.emotions = emotions}}};
}

std::string felt_after(const std::string& steps, const std::string& more = "") {
  Twins twins = tale(true, more);
  twins.play(steps);
  return text_of(twins.emotions("Tom"));
}

/// The best of the five named plans.
std::string pick(const Traits& traits) {
  SearchOptions options{.limits = limits, .mind = {.emotions = true}};
  for (std::size_t i = 0; i < traits.size(); ++i)
    options.mind.traits.push_back({"Tom", static_cast<Trait>(i), traits[i]});
  for (const RatedPlan& plan : must(Psyche(testing::load_file(path), options).rank_plans("Tom"))) {
    for (const auto& [name, steps] : plans) {
      if (steps == text_of(plan)) return name;
    }
  }
  return "none";
}

TEST_CASE("Tom starts between hope of 4 and fear of 0, and a first walk changes neither") {
  const std::vector<Emotion> felt = tale(true).emotions("Tom");
  REQUIRE(text_of(felt) == "Hope 2, Fear 2");
  CHECK(felt[0].prospect_utility == 4);
  CHECK(felt[0].scaled == 0.5);
  CHECK(felt[1].prospect_utility == 0);
  CHECK(felt_after(to_town) == "Hope 2, Fear 2");
  CHECK(felt_after(to_forest) == "Hope 2, Fear 2");
}

TEST_CASE("Tom's feelings at each turn of his tale") {
  CHECK(felt_after(plans.at("Buy")) == "Joy 1, Satisfaction 1, Disappointment 1, Relief 2, HappyFor(Merchant) 1");
  CHECK(felt_after(plans.at("Steal")) == "Joy 2, Satisfaction 2, Relief 2, Gloating(Merchant) 1");
  CHECK(felt_after(to_town + buy_sword) == "Distress 1, Hope 2, Disappointment 1, Relief 2, Resentment(Merchant) 1");
  CHECK(felt_after(plans.at("Sword")) == "Joy 2, Satisfaction 2");
  CHECK(felt_after(plans.at("Brew")) == "Joy 2, Fear 2, Satisfaction 2");
  CHECK(felt_after(to_forest + "rob(Bandit, Tom)") ==
        "Distress 2, Hope 2, FearsConfirmed 2, Disappointment 2, Resentment(Bandit) 2");
  CHECK(felt_after(to_forest, "at(Bandit) = Town; believes(Tom, at(Bandit) = Forest);") == "Hope 2, Relief 2");
}

TEST_CASE("only his fear of the Bandit explains why Tom buys a sword, and nothing explains a gift") {
  // A story that stops short of the goal has had all its steps explained.
  const auto explains_second_step = [](Twins&& twins, const std::string& step) {
    const CheckResult result = twins.check(testing::calls(twins.problem(), to_town + step));
    REQUIRE((result.verdict == Verdict::goal_missed || result.step == 1));
    return result.verdict == Verdict::goal_missed;
  };
  CHECK_FALSE(explains_second_step(tale(false), buy_sword));
  CHECK(explains_second_step(tale(true), buy_sword));
  CHECK_FALSE(explains_second_step(tale(true, "believes(Tom, at(Bandit) = ?);"), buy_sword));
  CHECK_FALSE(explains_second_step(tale(false), "give_coin(Tom, Merchant)"));
  CHECK_FALSE(explains_second_step(tale(true), "give_coin(Tom, Merchant)"));
}

TEST_CASE("the story with the sword is valid, though the author has no need of the sword") {
  Twins twins = tale(true);
  const CheckResult result = twins.check(testing::calls(twins.problem(), plans.at("Sword")));
  CHECK(result.verdict == Verdict::valid);
  CHECK(result.needless_steps == std::vector<std::size_t>{1});
  CHECK(twins.shortest_story().value().size() == 2);
}

TEST_CASE("Tom can open thirteen plans, and five have these features") {
  const std::map<std::string, std::pair<Features, double>> wanted{
      {"Buy", {{0.25, 0.75, 1, 0.5, 0.5, 0, 0.125, 1, 0.5, 0}, 3}},
      {"Steal", {{0.5, 0.75, 1, 0.5, 0, 0.5, 0, 0.875, 0.5, 0}, 4}},
      {"Brew", {{0.5, 0.5, 1, 0.5, 0, 0, 0, 1, 0, 0}, 4}},
      {"Sword", {{0.5, 0.875, 1, 0.25, 0.25, 0, 0, 1, 0.5, 0.5}, 3}},
      {"Detour", {{0.5, 0.5, 1, 1.0 / 3, 0, 0, 0, 1, 0, 1.0 / 3}, 4}},
  };
  const std::vector<RatedPlan> ranking = tale(true).ranking("Tom");
  CHECK(ranking.size() == 13);
  for (const auto& row : wanted) {
    INFO(row.first);
    const auto plan =
        std::ranges::find(ranking, plans.at(row.first), [](const RatedPlan& each) { return text_of(each); });
    REQUIRE((plan != ranking.end()));
    for (std::size_t i = 0; i < feature_names.size(); ++i) {
      CHECK_MESSAGE(plan->rating.features[i] == doctest::Approx(row.second.first[i]), feature_names[i]);
    }
    CHECK(plan->final_utility == row.second.second);
  }
}

TEST_CASE("each trait changes which of the five plans Tom likes best") {
  CHECK(pick({1, 0, 0, 0, 0}) == "Sword");
  CHECK(pick({-1, 0, 0, 0, 0}) == "Brew");
  CHECK(pick({0, 1, 0, 0, 0}) == "Steal");
  CHECK(pick({0, -1, 0, 0, 0}) == "Sword");
  CHECK(pick({0, 0, 1, 0, 0}) == "Steal");
  CHECK(pick({0, 0, -1, 0, 0}) == "Brew");
  CHECK(pick({0, 0, 0, 1, 0}) == "Buy");
  CHECK(pick({0, 0, 0, -1, 0}) == "Steal");
  CHECK(pick({0, 0, 0, 0, 1}) == "Sword");
  CHECK(pick({0, 0, 0, 0, -1}) == "Brew");
  CHECK(pick({}) == "Steal");
  CHECK(pick({0, 0, 1, 1, 0}) == "Buy");
}

}  // namespace
}  // namespace intrigue::reference
