// play.hpp: the `play` command.
#pragma once

#include "command.hpp"

namespace intrigue::cli {

Command play_command();

}  // namespace intrigue::cli
