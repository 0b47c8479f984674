// lang/formula.hpp: what a builder's formula holds.
#pragma once

#include "intrigue/lang/builder.hpp"

namespace intrigue::build {

/// The fields mean what those of `lang::Node` do.
struct Formula::Data {
  Op op = Op::constant;
  Value value{};
  std::string name{};
  std::string type{};
  /// Dropped when `depth` passes `max_nesting`, so that even destruction never recurses further.
  std::vector<Formula> operands{};
  std::size_t depth = 1;
};

}  // namespace intrigue::build
