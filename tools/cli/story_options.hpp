// story_options.hpp: the options that several commands share.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue::cli {

Reader author_limit(int& target);
/// A character or epistemic limit.
Reader nested_limit(int& target);
Reader milliseconds(std::chrono::milliseconds& target);

Option problem_file(std::string& path);
/// `--after STORY`.
Option after_story(std::optional<std::string>& path);
/// `--format text|json`.
Option json_format(bool& json);

/// `own`, then the options for every command that loads a problem: budgets and the belief model.
std::vector<Option> with_load_options(std::vector<Option> own, SearchOptions& options);
/// `own`, then the options for every command that searches.
std::vector<Option> with_story_options(std::vector<Option> own, SearchOptions& options);
/// The same, for a command in which limits left out do not rise.
std::vector<Option> with_fixed_limits(std::vector<Option> own, SearchOptions& options);
void set_help(std::vector<Option>& options, const std::vector<std::string>& names, const std::string& help);

}  // namespace intrigue::cli
