// ground/instantiator.hpp: fills in the variables of an expression, giving a term.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ground/term_builder.hpp"

namespace intrigue {

/// Counts the work of grounding, and holds the error that ends it.
class Allowance {
 public:
  Allowance(const Source& source, std::function<bool()> should_stop)
      : source_(source), should_stop_(std::move(should_stop)) {}

  /// Names what is being ground, for the error.
  void working_on(const std::string& name, Span span) {
    name_ = &name;
    span_ = span;
  }
  /// False once grounding must end.
  bool spend() { return (++spent_ % 4096 != 0 || review()) && !error_; }
  void refuse_as_too_large(const std::string& limit);
  void fail(Diagnostic error) {
    if (!error_) error_ = std::move(error);
  }
  [[nodiscard]] const std::optional<Diagnostic>& error() const { return error_; }

 private:
  bool review();

  const Source& source_;
  std::function<bool()> should_stop_;
  const std::string* name_ = nullptr;
  Span span_{};
  std::uint64_t spent_ = 0;
  std::optional<Diagnostic> error_;
};

struct WrittenAssignment {
  TermId guard;
  MindId mind;
  FluentKey key;
  TermId value;
  bool computed;
  bool conditional;
  Span span;
};

class Instantiator {
 public:
  /// Gives the term for a fluent in a mind: a `read`, or a constant if its value is known.
  using Resolve = std::function<TermId(const FluentKey&, MindId)>;

  Instantiator(const Problem& problem, TermBuilder& builder, Allowance& allowance, Resolve resolve)
      : problem_(problem), builder_(builder), allowance_(allowance), resolve_(std::move(resolve)) {}

  void bind(std::size_t slot, Value value);
  void bind(std::span<const Value> arguments);
  /// The value of a constant or a variable.
  [[nodiscard]] Value bound(const Expr& expr) const { return expr.op == Op::constant ? expr.value : slots_[expr.slot]; }

  TermId condition(const Expr& expr) { return condition(expr, here, false); }
  /// A precondition as a tree of clues.
  TermId surprise(const Expr& expr);
  /// The value of a utility or a question, where an `if` always falls through.
  TermId answer(const Expr& expr);
  TermId utility(const std::optional<Expr>& expr);
  std::vector<WrittenAssignment> effect(const Expr& expr);

 private:
  TermId condition(const Expr& expr, MindId mind, bool negated);
  TermId junction(bool is_all, const Terms& operands);
  TermId comparison(const Expr& expr, MindId mind, bool negated);
  TermId clue(const Expr& expr, MindId mind, bool negated);
  void gather_reads(const Expr& expr, MindId mind, bool whole_side, Terms& learnt, Terms& forgotten);
  TermId value(const Expr& expr, MindId mind);
  void effect(const Expr& expr, MindId mind, TermId guard, bool conditional, std::vector<WrittenAssignment>& out);

  [[nodiscard]] FluentKey key(const Expr& fluent) const;
  MindId inside(const Expr& believes, MindId mind);
  /// Calls `visit()` with the quantifier's variable bound to each value in turn.
  template <class Visit>
  void for_each_binding(const Expr& quantifier, const Visit& visit);
  /// Calls `visit(conditions, branch)` for each branch of an `if`, with the conditions that select it.
  template <class Visit>
  void for_each_branch(const Expr& choose, MindId mind, const Visit& visit);

  const Problem& problem_;
  TermBuilder& builder_;
  Allowance& allowance_;
  Resolve resolve_;
  std::vector<Value> slots_;
  bool falls_through_ = false;
  bool making_clues_ = false;
};

/// What a fluent is until something sets it.
[[nodiscard]] Value default_value(const Problem& problem, PropertyId property);

}  // namespace intrigue
