// The only file that includes CLI11, which is slow to compile.
#include "dispatch.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "console.hpp"
#include "intrigue/version.hpp"

namespace intrigue::cli {
namespace {

constexpr const char* overview = R"(Example:
  intrigue plan heist.story

Exit status: 0 found or valid, 1 proved that there is none or not valid, 2 bad input, 3 gave up.
Each command has its own --help. Sabre's flags work too: see intrigue -help.)";

void add_option(CLI::App& app, const Option& option) {
  if (option.is_flag()) {
    const auto set = [&option] { option.reader.read({}); };
    // Of two flags that disagree, the later one counts.
    app.add_flag_callback(option.name, set, option.help)->trigger_on_parse();
    return;
  }
  const auto take = [&option](const std::string& value) {
    if (const auto complaint = option.accept(value)) throw CLI::ValidationError(*complaint);
  };
  app.add_option_function<std::string>(option.name, take, option.help)
      ->type_name(option.value_name)
      ->required(option.required)
      ->trigger_on_parse(option.repeatable);
}

BadInput unknown_command(const std::vector<Command>& commands, const std::string& word) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.push_back(command.name);
  return bad_usage(
      fmt::format("there is no command \"{}\".", word),
      fmt::format("The commands are {}. To find a story, run: intrigue plan FILE", fmt::join(names, ", ")));
}

}  // namespace

Exit dispatch(const std::vector<Command>& commands, const std::vector<std::string>& arguments) {
  CLI::App app("Intrigue plans stories in which every character has a reason for what they do.", "intrigue");
  app.set_version_flag("--version", fmt::format("intrigue {}", version()));
  app.footer(overview);
  app.require_subcommand(1);
  for (const Command& command : commands) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    parser.footer("Example:\n  " + command.example);
    for (const Option& option : command.options) add_option(parser, option);
  }

  if (arguments.empty()) {
    print(app.help());
    return Exit::bad_input;
  }
  const std::string& first = arguments.front();
  const auto command = std::ranges::find(commands, first, &Command::name);
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForVersion& request) {
    print(fmt::format("{}\n", request.what()));
    return Exit::success;
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return Exit::success;
  } catch (const CLI::ParseError& error) {
    if (command != commands.end()) throw bad_usage(error.what(), fmt::format("See: intrigue {} --help", first));
  }
  if (command == commands.end()) throw unknown_command(commands, first);
  return command->run();
}

}  // namespace intrigue::cli
