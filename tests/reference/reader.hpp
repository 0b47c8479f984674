// reference/reader.hpp: interprets expression trees in a world.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "intrigue/lang/problem.hpp"
#include "reference/world.hpp"

namespace intrigue::reference {

/// The value of each variable, by slot.
using Bindings = std::vector<Value>;

/// Every way to fill in the parameters, the first changing slowest.
[[nodiscard]] std::vector<Bindings> all_arguments(const Problem& problem, const std::vector<Parameter>& parameters);

/// Every ground fluent of a problem, which must outlive this.
class Vocabulary {
 public:
  explicit Vocabulary(const Problem& problem);

  [[nodiscard]] const Problem& problem() const { return *problem_; }
  [[nodiscard]] Fluent fluent(const Expr& use, const Bindings& bindings) const;
  /// `False`, 0 or `?` for each fluent.
  [[nodiscard]] const std::vector<Value>& defaults() const { return defaults_; }

 private:
  const Problem* problem_;
  IdVector<PropertyId, std::map<Bindings, Fluent>> fluents_;
  std::vector<Value> defaults_;
};

/// Where an expression stands: its world, and the values of its variables.
class Reader {
 public:
  Reader(const Vocabulary& vocabulary, World world, Bindings bindings = {})
      : vocabulary_(&vocabulary), world_(std::move(world)), bindings_(std::move(bindings)) {}

  /// Whether the condition holds or, if `positive` is false, whether its negation does. Both may fail.
  [[nodiscard]] bool holds(const Expr& condition, bool positive = true) const;
  /// The value of a utility or a question, where an `if` falls through to its `else`.
  [[nodiscard]] Value answer(const Expr& expression) const;
  /// What the effect sets, with collisions decided, shorter chains first.
  [[nodiscard]] Writes writes(const Expr& effect) const;
  /// Whether the effect holds any assignment, whatever its tests say.
  [[nodiscard]] bool assigns(const Expr& effect) const;
  /// What a character learns from seeing an action with this precondition.
  [[nodiscard]] Writes repairs(const Expr& precondition, CharacterId observer) const;

 private:
  /// A fluent in a chain. The chain's length comes first, so that a map lists shorter chains first.
  using Place = std::tuple<std::size_t, Chain, Fluent>;
  /// Values that compete for each place; the lowest rank wins, and then the lowest value.
  using Claims = std::map<Place, std::pair<int, Value>>;
  using Visit = std::function<void(const Reader&, const Expr&)>;

  static void claim(Claims& claims, const Place& place, int rank, Value value);
  static Writes winners(const Claims& claims);

  [[nodiscard]] Reader within(const Expr& believes) const;
  [[nodiscard]] std::vector<Reader> instances(const Expr& binder) const;
  [[nodiscard]] Place place_of(const Expr& fluent) const;
  /// The position among an `if`'s operands of the branch that applies.
  [[nodiscard]] std::optional<std::size_t> branch(const Expr& choice) const;
  [[nodiscard]] std::optional<Value> value(const Expr& expression) const;
  [[nodiscard]] bool compares(const Expr& comparison, bool positive) const;
  /// Visits each use of `op`, with binders expanded and `believes` entered.
  void each(Op op, const Expr& expression, const Visit& visit) const;
  void collect_writes(const Expr& effect, Claims& claims) const;
  void collect_repairs(const Expr& condition, bool positive, const World& believed, Claims& claims) const;
  void learn_from(const Expr& comparison, bool positive, const World& believed, Claims& claims) const;
  /// This reader's variables and chain, starting from another world.
  [[nodiscard]] Reader moved_to(const World& root) const;

  const Vocabulary* vocabulary_;
  World world_;
  Bindings bindings_;
  /// The `believes` entered on the way here.
  Chain chain_;
  bool falls_through_ = false;
};

/// The value of a constant or a variable.
[[nodiscard]] Value term(const Expr& expression, const Bindings& bindings);
[[nodiscard]] CharacterId as_character(Value value);

}  // namespace intrigue::reference
