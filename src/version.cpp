#include "intrigue/version.hpp"

namespace intrigue {

std::string_view version() { return INTRIGUE_VERSION; }

}  // namespace intrigue
