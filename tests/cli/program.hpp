// cli/program.hpp: runs the real program, as a user's shell would.
#pragma once

#include <string>
#include <string_view>

namespace intrigue::testing {

struct Output {
  int status = 0;
  std::string out;
  std::string err;

  [[nodiscard]] bool says(std::string_view text) const { return out.find(text) != std::string::npos; }
  [[nodiscard]] bool warns(std::string_view text) const { return err.find(text) != std::string::npos; }
};

/// Runs a Bash script with `input` on its standard input, in a new folder that holds the files of tests/cli/problems.
/// `intrigue` is the program under test.
Output shell(const std::string& script, const std::string& input = {});

}  // namespace intrigue::testing
