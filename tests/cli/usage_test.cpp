#include <doctest/doctest.h>

#include <filesystem>
#include <initializer_list>
#include <utility>

#include "cli/program.hpp"

namespace intrigue::testing {
namespace {

TEST_SUITE_BEGIN("cli");

TEST_CASE("every help has an example") {
  for (const std::string words :
       {"--help", "-h", "-help", "plan --help", "check --help", "ask --help", "mind --help"}) {
    CAPTURE(words);
    const Output run = shell("intrigue " + words);
    CHECK(run.status == 0);
    CHECK(run.says("Example:"));
  }
  CHECK(shell("intrigue").says("Usage:"));
}

TEST_CASE("bad usage has status 2 and names its cause") {
  const std::initializer_list<std::pair<std::string, const char*>> cases{
      {"pie.story", "intrigue plan FILE"},
      {"plan", "FILE is required"},
      {"plan nowhere.story", "nowhere.story"},
      {"plan .", "folder"},
      {"plan pie.story --fast", "--fast"},
      {"plan pie.story --format yaml", "one of text, line, tree, json"},
      {"plan pie.story --goal nan", "--goal takes a number"},
      {"plan pie.story --author-limit -2", "--author-limit takes a whole number"},
      {"plan pie.story --author-limit 1.5", "--author-limit takes a whole number"},
      {"plan pie.story --epistemic-limit 251", "from -1 to 250"},
      {"plan pie.story --time-limit 99999999999999999999", "--time-limit takes"},
      {"plan pie.story --seed -1", "--seed takes"},
      {"plan pie.story --personality Baker", "such as Tom:O=0.5,A=-1"},
      {"plan pie.story --personality Baker:X=1", "--personality takes"},
      {"plan pie.story --personality Baker:O=2", "from -1 to 1"},
      {"plan pie.story --personality Baker:O=nan", "from -1 to 1"},
      {"plan pie.story --personality baker:O=1", "Did you mean \"Baker\"?"},
      {"space pie.story --depth 1 --liking Baker:Baker=1", "only others"},
      {"check pie.story --liking Baker:Nobody=1", "no character is called \"Nobody\""},
      {"plan pie.story --tolerance -1", "0 or more, or inf"},
      {"mind pie.story baker", "Did you mean \"Baker\"?"},
      {"mind pie.story Baker --after - <<< 'buy(Zoë, Baker)'", "<stdin>:1:1: error: step 1"},
      {"plan - < /dev/zero", "limit of 64 MB"},
      {"check - - < pie.story", "only once"},
      {"check pie.story - <<< 'fly()'", "<stdin>:1:1"},
      {"ask pie.story 'fedd()'", "<expression>:1:1"},
      {"-p nowhere.txt", "Error: "},
      {"-p pie.story -zz", "Error: There is no flag \"-zz\""},
      {"-p pie.story -v -V", "Error: -v is given twice"},
      {"-p pie.story -m dfs", "Error: -m takes one of bf, ef, gf"},
      {"-p pie.story -atl", "Error: -atl takes"},
      {"-v", "Error: No problem is given"}};
  for (const auto& entry : cases) {
    const Output run = shell("intrigue " + entry.first);
    INFO(entry.first, ": ", run.err);
    CHECK(run.status == 2);
    CHECK(run.out == "");
    CHECK(run.warns(entry.second));
  }
}

TEST_CASE("an error in a problem gives its place, its line and a suggestion") {
  const std::string typo = "property happy() : boolean;\nutility(): hapy();\n";
  const Output ours = shell("cat > typo.story; intrigue plan typo.story", typo);
  CHECK(ours.status == 2);
  CHECK(ours.err.starts_with("typo.story:2:12: error: "));
  CHECK(ours.warns("utility(): hapy();"));
  CHECK(ours.warns("happy"));

  const Output sabres = shell("intrigue -p -", typo);
  CHECK(sabres.err.starts_with("Error: "));
  CHECK(sabres.warns(" (at line 2, character 12)\n"));
}

TEST_CASE("a full disk is an error" * doctest::skip(!std::filesystem::exists("/dev/full"))) {
  const Output run = shell("intrigue plan pie.story > /dev/full");
  CHECK(run.status == 2);
  CHECK(run.warns("cannot write the output"));
}

TEST_CASE("a reader that stops listening is not an error") {
  const Output run = shell("exec 3> >(true); wait $!; intrigue plan pie.story >&3");
  CHECK(run.status == 0);
  CHECK(run.err == "");
}

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
