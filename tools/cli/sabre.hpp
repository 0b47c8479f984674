// sabre.hpp: takes Sabre's flags and prints as Sabre does, so that scripts written for it keep working.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace intrigue::cli {

/// Whether the first argument is one of Sabre's flags. `-h` alone asks for help instead.
[[nodiscard]] bool wants_sabre(const std::vector<std::string>& arguments);

Exit run_as_sabre(const std::vector<std::string>& arguments);

}  // namespace intrigue::cli
