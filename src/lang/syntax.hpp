// lang/syntax.hpp: a problem as it was written, before names and types mean anything.
#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "intrigue/lang/problem.hpp"

namespace intrigue::lang {

enum class NodeId : std::uint32_t {};

struct Name {
  std::string text{};
  Span span{};
};

/// An expression. It has the operands that `Op` lists, except that `Op::variable` stands for any bare name, a
/// missing `else` stays missing, and effects are not in normal form.
struct Node {
  Op op = Op::constant;
  Value value{};
  /// Of the term, the property or the bound variable.
  Name name{};
  /// Of the bound variable, or that is tested for.
  Name type{};
  absl::InlinedVector<NodeId, 4> operands{};
  Span span{};
  /// `span` with any brackets around it.
  Span outer{};
  std::uint32_t depth = 1;
};

using Nodes = IdVector<NodeId, Node>;

/// Adds `node`, working out its depth.
inline NodeId add_node(Nodes& nodes, Node node) {
  for (const NodeId operand : node.operands) node.depth = std::max(node.depth, nodes[operand].depth + 1);
  node.outer = node.span;
  return nodes.add(std::move(node));
}

[[nodiscard]] inline bool is_bracketed(const Node& node) { return node.outer.begin != node.span.begin; }

/// Whether it is a fluent inside any number of `believes`.
[[nodiscard]] inline bool is_assignable(const Nodes& nodes, NodeId id) {
  while (nodes[id].op == Op::believes) id = nodes[id].operands[1];
  return nodes[id].op == Op::fluent;
}

/// Whether operand `position` of an `if` is a branch, and not a test.
[[nodiscard]] inline bool is_branch(std::size_t position, std::size_t operand_count) {
  return position % 2 == 1 || position + 1 == operand_count;
}

/// A term, with a type if it declares a variable.
struct ParameterSyntax {
  NodeId term{};
  std::optional<Name> type{};
};

enum class SectionKind : std::uint8_t { precondition, effect, consenting, observing };

struct Section {
  SectionKind kind{};
  Name keyword{};
  /// The names after `consenting`; otherwise one expression.
  std::vector<NodeId> body{};
  /// The binder of `observing`.
  Name variable{};
  Name type{};
};

enum class StatementKind : std::uint8_t {
  type,
  entity,
  property,
  action,
  trigger,
  utility,
  desire,
  temperament,
  initial
};

struct Statement {
  StatementKind kind{};
  /// Empty for a utility and for an initial statement. For a temperament, its word, such as `likes`.
  Name name{};
  /// The character whose utility or desire this is; none for the author's utility.
  std::optional<NodeId> owner{};
  /// Of a desire, if it is given.
  std::optional<NodeId> rank{};
  /// A type's parents, an entity's types, or a property's one type.
  std::vector<Name> types{};
  std::vector<ParameterSyntax> parameters{};
  std::vector<Section> sections{};
  /// Of a utility, a desire, a temperament or an initial statement.
  NodeId body{};
  Span span{};
};

struct Syntax {
  /// May also hold nodes that nothing refers to.
  Nodes nodes;
  std::vector<Statement> statements;
  std::vector<Span> comments;
};

}  // namespace intrigue::lang
