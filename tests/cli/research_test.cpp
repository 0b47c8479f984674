#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace intrigue::testing {
namespace {

using Json = nlohmann::json;

TEST_SUITE_BEGIN("cli");

TEST_CASE("space prints its table as text, CSV and JSON") {
  CHECK(shell("intrigue space pie.story --depth 2").says("depth  sequences  explained  goals"));
  CHECK(shell("intrigue space pie.story --depth 2 --format csv").says("\n2,9,4,1,"));
  CHECK(shell("intrigue space pie.story --depth 2 --format csv --executable-only").says("\n2,9,,,"));
  // Two actions can always happen, and two once each in order: 2^n + n 2^(n-1) + C(n, 2) 2^(n-2).
  const Output deep = shell("intrigue space pie.story --depth 90 --format json");
  CHECK(deep.says(R"("sequences": 1296432706141614492888107843584,)"));
  const Json json = Json::parse(deep.out);
  CHECK(json.at("status") == "complete");
  CHECK(json.at("depths").at(2).at("goals") == 1);
  CHECK(json.at("stats").at("peak_bytes") > 0);
}

TEST_CASE("space prints its graph as DOT and GraphML") {
  CHECK(shell("intrigue space pie.story --depth 1 --format dot").says("0 -> 1 [label=\"leave(Zoë)\"]"));
  CHECK(shell("intrigue space pie.story --depth 1 --format graphml").says(R"(<edge source="n0" target="n1">)"));
}

TEST_CASE("space gives up with status 3 and the depths that it finished") {
  const Output run =
      shell("intrigue space pie.story --depth 60 --beliefs plain-history --memory-limit 5 --format json");
  CHECK(run.status == 3);
  CHECK(run.warns("was not finished"));
  CHECK(Json::parse(run.out).at("depths").size() > 5);
}

TEST_CASE("what generate prints has a story with default options") {
  CHECK(shell("intrigue generate --agents 5 --belief-depth 4 > test.story && intrigue plan test.story").status == 0);
  const Output refused = shell("intrigue generate --agents 1");
  CHECK(refused.status == 2);
  CHECK(refused.warns("at least 2 agents"));
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
