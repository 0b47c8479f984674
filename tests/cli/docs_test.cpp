#include <doctest/doctest.h>

#include <fstream>

#include "cli/program.hpp"

namespace intrigue::testing {
namespace {

/// Runs the commands of a page's console blocks in one shell, which must print just what the blocks show.
void check_transcript(const std::string& page) {
  std::ifstream in(INTRIGUE_SOURCE_DIR "/docs/" + page);
  std::string script = "ln -s '" INTRIGUE_SOURCE_DIR "/domains' domains\n";
  std::string shown;
  bool is_console = false;
  for (std::string line; std::getline(in, line);) {
    if (line.starts_with("```")) {
      is_console = line == "```console";
    } else if (is_console) {
      shown += line + '\n';
      if (line.starts_with("$ ")) script += "cat <<'END'\n" + line + "\nEND\n" + line.substr(2) + '\n';
    }
  }
  REQUIRE(!shown.empty());
  const Output run = shell(script);
  CHECK(run.out == shown);
  CHECK(run.err == "");
}

TEST_SUITE_BEGIN("cli");

TEST_CASE("the guide to Tom's tale shows what its commands print") { check_transcript("toms-tale.md"); }
TEST_CASE("the page of commands shows what its commands print") { check_transcript("commands.md"); }

TEST_SUITE_END();

}  // namespace
}  // namespace intrigue::testing
