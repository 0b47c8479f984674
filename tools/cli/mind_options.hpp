// mind_options.hpp: the options that give characters emotions and personalities.
#pragma once

#include <vector>

#include "command.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue::cli {

/// Names of characters are checked later, against the problem.
std::vector<Option> mind_options(MindOptions& options);
/// `--no-feelings`, for the commands that tell a story.
Option no_feelings(MindOptions& options);

}  // namespace intrigue::cli
