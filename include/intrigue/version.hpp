// version.hpp: which release of the library this is.
#pragma once

#include <string_view>

namespace intrigue {

/// `major.minor.patch`.
[[nodiscard]] std::string_view version();

}  // namespace intrigue
