// lang/limits.hpp: how large a problem's text may be. Anything past a limit is refused with an error.
#pragma once

#include <cstddef>

namespace intrigue {

/// Levels in one expression. A bracket, a prefix form and each operator of a chain such as `a + b + c` add one;
/// a whole `&` or `|` list, or a whole `if`, adds only one. Code may therefore recurse on an `Expr`.
inline constexpr std::size_t max_nesting = 1000;
inline constexpr std::size_t max_source_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t max_types = 4096;
/// Of errors, and again of warnings, in one run. The rest are only counted.
inline constexpr std::size_t max_diagnostics = 50;

}  // namespace intrigue
