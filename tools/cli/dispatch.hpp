// dispatch.hpp: runs the command that the arguments name.
#pragma once

#include <string>
#include <vector>

#include "command.hpp"

namespace intrigue::cli {

/// `arguments` leaves out the program's name.
Exit dispatch(const std::vector<Command>& commands, const std::vector<std::string>& arguments);

}  // namespace intrigue::cli
