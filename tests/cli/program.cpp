#include "cli/program.hpp"

#include <doctest/doctest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace intrigue::testing {
namespace {

namespace fs = std::filesystem;

std::string contents(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

}  // namespace

Output shell(const std::string& script, const std::string& input) {
  std::string name = (fs::temp_directory_path() / "intrigue-XXXXXX").string();
  REQUIRE(mkdtemp(name.data()) != nullptr);
  const fs::path folder = name;
  fs::copy(INTRIGUE_SOURCE_DIR "/tests/cli/problems", folder);
  std::ofstream(folder / ".in") << input;

  std::string bash = "bash";
  std::string dash_c = "-c";
  std::string text = "set -o pipefail; cd \"$0\" || exit 99; PATH=$1:$PATH; exec <.in >.out 2>.err\n" + script;
  std::string programs = fs::path(INTRIGUE_PROGRAM).parent_path().string();
  const std::array<char*, 6> arguments{bash.data(), dash_c.data(), text.data(), name.data(), programs.data(), nullptr};
  pid_t child = 0;
  int status = 0;
  REQUIRE(posix_spawnp(&child, "bash", nullptr, nullptr, arguments.data(), environ) == 0);
  REQUIRE(waitpid(child, &status, 0) == child);

  Output output{WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(folder / ".out"), contents(folder / ".err")};
  fs::remove_all(folder);
  return output;
}

}  // namespace intrigue::testing
