#include <doctest/doctest.h>

#include <filesystem>

#include "lang/support.hpp"

namespace intrigue::lang_test {

namespace {

std::string read_story(const std::string& text, const std::string& more = "") {
  const auto problem = with_cast(
      "action walk(x : character, p : place) {}; action pay(Bob, 2.5, b : boolean) {};"
      "trigger see() {};" +
      more);
  const auto story = parse_story(*problem, {"story", text});
  if (!story) return messages(story);
  std::string line;
  for (const ActionCall& call : *story)
    line += call_to_string(*problem, problem->actions[call.action].name, call.arguments);
  return line;
}

}  // namespace

TEST_CASE("a story may be on one line, or empty") {
  CHECK(read_story("walk(Ann, Hall) pay(Bob, 2.5, True)") == "walk(Ann, Hall)pay(Bob, 2.5, True)");
  CHECK(read_story("").empty());
}

TEST_CASE("a story's explanations and goal are passed over") {
  CHECK(read_story(
            "walk(Ann, Hall)\r\n| walk(Ann, Yard)\r\n| goal(Ann, a())\r\nwalk(Bob, Hall)\r\ngoal(n() > (1 + 1))") ==
        "walk(Ann, Hall)walk(Bob, Hall)");
}

TEST_CASE("an action may be called goal") {
  CHECK(read_story("goal(Ann)\ngoal(a() == True)", "action goal(x : character) {};") == "goal(Ann)");
}

TEST_CASE("a story's mistakes are explained") {
  CHECK(read_story("wlak(Ann, Hall)") == Has{"Did you mean \"walk\"?"});
  CHECK(read_story("walk(Ann, hall)") == Has{"Did you mean \"Hall\"?"});
  CHECK(read_story("walk(Ann, Bob)") == Has{"story:1:11: error: argument 2"});
  CHECK(read_story("walk(Ann)") == Has{"walk(x : character, p : place)"});
  CHECK(read_story("pay(Ann, 2.5, True)") == Has{"must be exactly Bob"});
  CHECK(read_story("see()") == Has{"That is a trigger"});
  CHECK(read_story("goal(a()\nwalk(Ann, Hall)") == Has{"never closed"});
}

TEST_CASE("every corpus problem and published solution is read" *
          doctest::skip(!std::filesystem::exists(INTRIGUE_CORPUS_DIR))) {
  const std::filesystem::path corpus = INTRIGUE_CORPUS_DIR;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() != ".txt") continue;
    const bool solution = path.parent_path().filename() == "solutions";
    const std::string stem = path.stem().string();
    const auto source =
        read_source(solution ? corpus / "sabre/problems" / (stem.substr(0, stem.find('_')) + ".txt") : path);
    REQUIRE(source);
    const auto problem = parse_problem(*source);
    REQUIRE_MESSAGE(problem, messages(problem));
    if (!solution) continue;
    const auto story = parse_story(*problem, *read_source(path));
    REQUIRE_MESSAGE(story, messages(story));
    CHECK_FALSE(story->empty());
  }
}

}  // namespace intrigue::lang_test
