// command.hpp: describes a command and its options, without the weight of the argument parser.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace intrigue::cli {

enum class Exit : std::uint8_t { success = 0, refuted = 1, bad_input = 2, gave_up = 3 };

/// How to take one value from the command line.
struct Reader {
  /// Stores the value, or returns false.
  std::function<bool(const std::string&)> read;
  /// What `read` accepts, such as `a number`.
  std::string expected{};
};

struct Option {
  /// `--goal`, or `FILE` for a positional argument.
  std::string name;
  /// What the help calls its value. Empty for a flag or a positional argument.
  std::string value_name;
  std::string help;
  Reader reader;
  bool required = false;
  /// Each value goes to the reader in turn.
  bool repeatable = false;

  [[nodiscard]] bool is_flag() const { return name.starts_with('-') && value_name.empty(); }
  /// Stores the value, or says what is wrong with it.
  [[nodiscard]] std::optional<std::string> accept(const std::string& value) const;
};

/// The options write into state that `run` owns.
struct Command {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::function<Exit()> run;
};

Command plan_command();
Command check_command();
Command ask_command();
Command mind_command();
Command space_command();
Command generate_command();

Reader flag(bool& target);
Reader text(std::optional<std::string>& target);
Reader text(std::string& target);
Reader number(std::optional<double>& target);
Reader whole_number(std::int64_t least, std::int64_t most, std::function<void(std::int64_t)> store);
Reader count(std::uint64_t& target);
Reader small_count(std::uint32_t& target, std::uint32_t most);
/// One of `words`, in any case; `store` gets its position.
Reader one_of(const std::vector<std::string>& words, std::function<void(std::size_t)> store);

template <class T>
Reader choice(T& target, const std::vector<std::pair<std::string, T>>& choices) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& entry : choices) words.push_back(entry.first);
  return one_of(words, [&target, choices](std::size_t position) { target = choices[position].second; });
}

}  // namespace intrigue::cli
