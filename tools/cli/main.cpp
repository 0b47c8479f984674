// main.cpp: lists the commands, and turns what they throw into exit statuses.
#include <new>
#include <string>
#include <vector>

#include "command.hpp"
#include "console.hpp"
#include "dispatch.hpp"
#include "play.hpp"
#include "sabre.hpp"

namespace intrigue::cli {
namespace {

Exit run(const std::vector<std::string>& arguments) {
  try {
    if (wants_sabre(arguments)) return run_as_sabre(arguments);
    return dispatch({plan_command(), check_command(), ask_command(), mind_command(), play_command(), space_command(),
                     generate_command()},
                    arguments);
  } catch (const BadInput& bad) {
    tell(bad.diagnostics);
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    tell("Gave up: the system has no more memory to give.\n");
    return Exit::gave_up;
  }
}

}  // namespace
}  // namespace intrigue::cli

int main(int argc, char** argv) {
  intrigue::cli::catch_signals();
  return static_cast<int>(intrigue::cli::run({argv + 1, argv + argc}));
}
