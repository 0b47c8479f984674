// lang/expression_checker.hpp: resolves the names in an expression's syntax and gives it types.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lang/symbols.hpp"

namespace intrigue::lang {

/// Whatever has no result has reported why, or follows from an error that was reported before.
class ExpressionChecker {
 public:
  ExpressionChecker(const Symbols& symbols, const Nodes& nodes, Report& report)
      : symbols_(symbols), nodes_(nodes), report_(report) {}

  /// Gives the next slot to a variable; one with an empty name only fills it. Without a type it is in error.
  void push_variable(std::string_view name, std::optional<TypeId> type) { variables_.push_back({name, type}); }
  void pop_variables(std::size_t count) {
    variables_.resize(variables_.size() - count);
    last_unbound_ = {};
  }
  /// Stops complaints about uses of a property whose declaration was in error.
  void excuse_property(const std::string& name) { excused_.insert(name); }

  std::optional<Expr> value(NodeId id);
  /// A value that must fit `type`.
  std::optional<Expr> value(NodeId id, TypeId type);
  /// A character constant or variable.
  std::optional<Expr> character(NodeId id);
  /// In normal form.
  std::optional<Expr> effect(NodeId id) { return effect(nodes_[id], false); }

  /// The arguments of a call.
  std::optional<std::vector<Expr>> arguments(const Node& call);
  /// Reports that none of `overloads` covers the call.
  std::nullopt_t mismatch(const Node& call, const std::vector<Expr>& arguments, const Overloads& overloads);

 private:
  struct Variable {
    std::string_view name;
    std::optional<TypeId> type;
  };

  // Each of these adds to `expr`, which starts with the node's operator and span, and says whether all went well.
  bool fill(const Node& node, Expr& expr);
  bool name(const Node& node, Expr& expr);
  bool fluent(const Node& node, Expr& expr);
  bool operands(const Node& node, TypeId type, Expr& expr);
  bool conditional(const Node& node, Expr& expr);
  bool type_test(const Node& node, Expr& expr);
  bool comparison(const Node& node, Expr& expr);
  bool fill_effect(const Node& node, bool negated, Expr& expr);
  bool conditional_effect(const Node& node, bool negated, Expr& expr);
  bool assignment(const Node& node, bool opposite, Expr& expr);
  bool flag_effect(const Node& node, bool negated, Expr& expr);
  /// Checks `check_body()` with the node's variable in scope.
  template <class CheckBody>
  bool bind(const Node& node, Expr& expr, CheckBody check_body) {
    const std::optional<TypeId> range = symbols_.range(node.type, report_);
    expr.slot = static_cast<std::uint32_t>(variables_.size());
    expr.range = range.value_or(entity_type);
    push_variable(node.name.text, range);
    const bool ok = check_body();
    pop_variables(1);
    last_unbound_ = node.name.text;
    return ok && range;
  }

  bool is_term(const Node& node);
  std::optional<Expr> effect(const Node& node, bool negated);
  static bool append(Expr& expr, std::optional<Expr>&& operand);
  bool fail(Span span, std::string_view message, std::string_view suggestion);
  void unknown_name(const Name& name);
  void unknown_property(const Name& name);
  void wrong_type(const Expr& expr, TypeId wanted);

  const Symbols& symbols_;
  const Nodes& nodes_;
  Report& report_;
  /// By slot.
  std::vector<Variable> variables_;
  /// The variable whose quantifier ended last.
  std::string_view last_unbound_;
  absl::flat_hash_set<std::string> excused_;
};

}  // namespace intrigue::lang
