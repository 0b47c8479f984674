#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace intrigue::testing {
namespace {

using Json = nlohmann::json;

constexpr const char* pie_line = "leave(Zoë) buy(Zoë, Baker)\n";
constexpr const char* pie_tree = R"(leave(Zoë)
| buy(Zoë, Baker)
| | goal(Baker, coins() == 1)
| goal(Zoë, fed() == True)
buy(Zoë, Baker)
| goal(Zoë, fed() == True)
| goal(Baker, coins() == 1)
goal(fed() == True)
)";

TEST_SUITE_BEGIN("cli");

TEST_CASE("plan tells a story with each character's reasons and the limits used") {
  const Output run = shell("intrigue plan pie.story --shortest");
  CHECK(run.status == 0);
  CHECK(run.err == "");
  CHECK(run.out == R"(1. leave(Zoë)
   Zoë wants fed() (utility 0 to 1) and expects next:
     - buy(Zoë, Baker)
       Zoë thinks Baker wants coins() = 1 (utility 0 to 1) and expects it at once.

2. buy(Zoë, Baker)
   Zoë wants fed() (utility 0 to 1) and expects it at once.
   Baker wants coins() = 1 (utility 0 to 1) and expects it at once.

The author gets fed() (utility 0 to 1).
2 steps, proved shortest; author limit none, character limit 5, epistemic limit 2.
)");
  CHECK(shell("intrigue plan pie.story --reasons 1").says("--reasons 2 shows them all"));
}

TEST_CASE("plan prints Sabre's line and tree, from a file or from standard input") {
  CHECK(shell("intrigue plan pie.story --format line --beliefs state-graph --seed 7").out == pie_line);
  CHECK(shell("intrigue plan - --format tree < pie.story").out == pie_tree);
}

TEST_CASE("a byte-order mark and CRLF change nothing") {
  CHECK(shell(R"((printf '\xef\xbb\xbf'; sed 's/$/\r/' pie.story) | intrigue plan - --format tree)").out == pie_tree);
}

TEST_CASE("plan's JSON holds the story, its reasons and both times") {
  const Json json = Json::parse(shell("intrigue plan pie.story --format json --shortest --author-limit -1").out);
  CHECK(json.at("status") == "found");
  CHECK(json.at("shortest_proved") == true);
  CHECK(json.at("limits").at("author") == -1);
  const Json& first = json.at("stories").at(0).at("steps").at(0);
  CHECK(first.at("action") == "leave(Zoë)");
  CHECK(first.at("explanations").at(0).at("character") == "Zoë");
  CHECK(first.at("explanations").at(0).at("steps").at(0).at("action") == "buy(Zoë, Baker)");
  CHECK(json.at("stats").at("load_ms").get<double>() > 0);
  CHECK(json.at("stats").at("search_ms").get<double>() > 0);
}

TEST_CASE("each limit can rule a story out, with status 1") {
  for (const std::string limit : {"--author-limit 1", "--character-limit 1", "--epistemic-limit 0", "--goal 2"}) {
    CAPTURE(limit);
    const Output run = shell("intrigue plan pie.story " + limit);
    CHECK(run.status == 1);
    CHECK(run.says("No story exists"));
  }
  CHECK(shell("intrigue plan pie.story --goal 2 --format line").out == "No solution exists.\n");
  CHECK(Json::parse(shell("intrigue plan pie.story --goal 2 --format json").out).at("status") == "none");
}

TEST_CASE("what a plan costs is not said to be wanted") {
  CHECK(shell("sed 's/utility(Zoë): fed()/utility(Zoë): (if(fed()) 2 else 0) - coins()/' pie.story | intrigue plan -")
            .says("Zoë wants fed(), at the price of coins() = 1 (utility 0 to 1)"));
}

TEST_CASE("a low rung that runs past the longest story does not end the search") {
  CHECK(shell("intrigue plan - --format line", R"(entity Ann : character; property day() : number;
    property pages() : number; action dawn() { effect: day() = day() + 1; };
    action write(Ann) { precondition: day() >= 1; effect: pages() = pages() + 1; consenting: Ann; };
    utility(): pages() >= 7; utility(Ann): pages() >= 7;)")
            .says("dawn() write(Ann)"));
}

TEST_CASE("giving up has status 3, names the limit, and never reads as no story") {
  const Output time = shell("intrigue plan endless.story --time-limit 20");
  CHECK(time.status == 3);
  CHECK(time.says("time limit of 20 ms"));
  CHECK(time.says("may still exist"));

  const Output memory = shell("intrigue plan endless.story --memory-limit 1 --format json");
  CHECK(memory.status == 3);
  CHECK(Json::parse(memory.out).at("status") == "gave_up");
  CHECK(Json::parse(memory.out).at("shortfall") == "memory");
}

TEST_CASE("the time limit covers loading") {
  // Far more than a pipe holds, so the program is already reading when the pause begins.
  const Output run =
      shell("(printf '%200000s'; sleep 0.1; cat pie.story) | intrigue plan - --time-limit 50 --format line");
  CHECK(run.status == 3);
  CHECK(run.out == "Time limit reached.\n");
}

TEST_CASE("Ctrl-C gives up with status 3") {
  // Opening the pipe waits for the program, which by then has its signal handlers.
  const Output run = shell(
      "mkfifo pipe; intrigue plan pipe --format json & cat endless.story > pipe; sleep 0.05; kill -INT $!; wait $!");
  CHECK(run.status == 3);
  CHECK(Json::parse(run.out).at("shortfall") == "interrupted");
}

TEST_CASE("plan says when there is no author utility, or the goal is met at the start") {
  const Output aimless = shell("grep -v 'utility()' pie.story | intrigue plan -");
  CHECK(aimless.status == 1);
  CHECK(aimless.warns("no author utility"));
  CHECK(shell("intrigue plan pie.story --goal 0").warns("met at the start"));
}

TEST_CASE("check and ask give JSON too") {
  CHECK(Json::parse(shell("intrigue check pie.story --format json").out).at("valid") == true);
  CHECK(Json::parse(shell("intrigue check - --format json", "entity").out).at("valid") == false);
  const Json failed = Json::parse(shell("intrigue check pie.story - --format json", "rain() sing(Baker)").out);
  CHECK(failed.at("valid") == false);
  CHECK(failed.at("status") == "unexplained_step");
  CHECK(failed.at("step") == 2);
  CHECK(Json::parse(shell("intrigue ask pie.story 'coins()' --format json").out).at("value") == "0");
}

TEST_CASE("Sabre's flags, in any case, give Sabre's output") {
  CHECK(shell("intrigue -p pie.story -g 1 -atl 5 -ctl 5 -el 2").out == pie_line);
  CHECK(shell("intrigue -M EF -c x -h H+ -cw 2 -hw .5 -ep No -P pie.story").out == pie_line);

  const Output verbose = shell("intrigue -p pie.story -v -atl 5 -tl 61500");
  CHECK(verbose.says("\nProblem: pie\n  characters: 2\n  entities:   2\n  fluents:    5\n  actions:    4\n"));
  CHECK(verbose.says("  time limit:            1m1s500ms\n  author temporal limit: 5\n"));
  CHECK(verbose.says("Result: Success!\n  solution:         true\n  utility achieved: 1\n"));
  CHECK(verbose.out.ends_with(pie_tree));
}

TEST_CASE("Sabre's flags keep our exit statuses") {
  struct Case {
    const char* flags;
    int status;
    const char* out;
  };
  for (const Case& expected : {Case{"-p pie.story -g 2", 1, "No solution exists.\n"},
                               Case{"-p endless.story -vl 5", 3, "Search limit reached.\n"},
                               Case{"-p endless.story -gl 5", 3, "Space limit reached.\n"},
                               Case{"-p endless.story -tl 5", 3, "Time limit reached.\n"}}) {
    const Output run = shell(std::string("intrigue ") + expected.flags);
    CHECK(run.status == expected.status);
    CHECK(run.out == expected.out);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
