// lang/grouping.hpp: decides which operator of a run takes which operands.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "lang/report.hpp"
#include "lang/syntax.hpp"

namespace intrigue::lang {

enum class Role : std::uint8_t { operand, prefix, infix, else_if, otherwise };

/// One step of an expression at a single level of brackets. Whatever is in brackets has been read already.
struct Item {
  Role role;
  /// Of a prefix or an infix.
  Op op;
  /// The operand, the test of an `if` or `elseif`, or a prefix's node without its body.
  NodeId node;
  Span span;
};

/// The tree that `items` stand for, or a reported error.
std::optional<NodeId> group(std::span<const Item> items, Nodes& nodes, Report& report);

}  // namespace intrigue::lang
