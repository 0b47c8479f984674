#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace intrigue::testing {
namespace {

using Json = nlohmann::json;

constexpr const char* armed = "walk(Tom, Home, Town) buy(Tom, Sword, Merchant) walk(Tom, Town, Forest) brew(Tom)";

/// Runs a command on Tom's tale, with `more` added to the file, and the story in which he is armed as its input.
Output tale(const std::string& command, const std::string& options, const std::string& more = {}) {
  return shell("{ cat '" INTRIGUE_SOURCE_DIR "/domains/toms_tale.story'; echo '" + more +
                   "'; } > tale.story\nintrigue " + command + " tale.story " + options +
                   " --character-limit 4 --epistemic-limit 2",
               armed);
}

Json best_plan(const std::string& options, const std::string& more = {}) {
  return Json::parse(tale("mind", "Tom --format json " + options, more).out).at("plans").at(0);
}

TEST_SUITE_BEGIN("cli");

TEST_CASE("emotion is on by a flag or a liking, and the later flag wins") {
  CHECK(tale("check", "-").status == 1);
  CHECK(tale("check", "- --no-emotions --emotions").status == 0);
  CHECK(tale("check", "- --emotions --no-emotions").status == 1);
  CHECK(tale("check", "- --ungated").status == 0);
  CHECK(tale("check", "- --liking Tom:Bandit=-1").status == 0);
  CHECK(tale("check", "-", "likes(Tom, Bandit): -1;").status == 0);
  CHECK(tale("check", "- --no-emotions", "likes(Tom, Bandit): -1;").status == 1);
}

TEST_CASE("traits come from the file and the options, value by value") {
  const Json expected = best_plan("--personality Tom:E=0.5,A=1");
  CHECK(expected.at("shares").at("polite") == 0.5);
  CHECK(expected.at("shares").at("social") == 0.125);
  CHECK(expected.at("features").at("social") == 0.5);
  CHECK(best_plan("--personality 'Tom: e = 0.5' --personality Tom:Agreeableness=1") == expected);
  CHECK(best_plan("--personality Tom:A=1", "extraversion(Tom): 0.5; agreeableness(Tom): -1;") == expected);
  CHECK(best_plan("--personality Tom:A=-1 --scoring published").at("score") == 0.5625);
}

TEST_CASE("a tolerance admits what is out of character") {
  const std::string rude = "- --emotions --personality Tom:A=-1";
  CHECK(tale("check", rude).says("It is out of character for Tom, who prefers steal("));
  CHECK(tale("check", rude + " --tolerance 0.5").says("within the tolerance of 0.5"));
  CHECK(tale("check", rude, "tolerance(Tom): 0.5;").status == 0);
  CHECK(tale("check", rude + " --tolerance inf").status == 0);
}

TEST_CASE("the JSON of a story has its feelings, motives and preferences") {
  const std::string options = "- --emotions --personality Tom:O=1 --format json";
  const Json step = Json::parse(tale("check", options).out).at("story").at("steps").at(1);
  const Json& reason = step.at("explanations").at(0);
  CHECK(reason.at("motives").back().at("name") == "Relief");
  CHECK(reason.at("motives").back().at("prospect").at("steps").back() == "rob(Bandit, Tom)");
  CHECK(reason.at("preference").at("own").at("steps").at(0) == step.at("action"));
  CHECK(reason.at("preference").at("rival").at("steps").at(0) != step.at("action"));
  CHECK(step.at("explanations").at(1).at("preference").is_null());
  const Json& felt = step.at("feelings").at(0);
  CHECK(felt.at("complete") == true);
  CHECK(
      felt.at("emotions").back() ==
      Json::parse(R"({"name": "Resentment", "intensity": 1, "scaled": 0.25, "toward": "Merchant", "prospect": null})"));
}

TEST_CASE("feelings are shown only when a model is on and they are wanted") {
  CHECK(tale("plan", "--emotions").says(" feels "));
  CHECK(!tale("plan", "").says(" feels "));
  CHECK(!tale("plan", "--emotions --no-feelings").says(" feels "));
  CHECK(!tale("check", "- --emotions --no-feelings").says(" feels "));
}

TEST_CASE("mind gives up with status 3") {
  const std::string counter =
      "entity Ann : character; property n() : number; property m() : number;"
      "action add() { effect: n() = n() + 1; consenting: Ann; };"
      "action mix() { effect: m() = (m() * 2) + n(); consenting: Ann; }; utility(): n(); utility(Ann): m();";
  const Output run = shell("intrigue mind - Ann --character-limit 200 --time-limit 100 --format json", counter);
  CHECK(run.status == 3);
  CHECK(run.warns("the time limit of 100 ms"));
  CHECK(Json::parse(run.out).at("status") == "gave_up");
  CHECK(Json::parse(run.out).at("plans").is_null());
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
