// lang/problem.hpp: a problem whose names are resolved and whose types are checked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "intrigue/lang/diagnostic.hpp"
#include "intrigue/lang/ids.hpp"
#include "intrigue/lang/temperament.hpp"
#include "intrigue/lang/value.hpp"

namespace intrigue {

inline constexpr TypeId boolean_type{0};
inline constexpr TypeId number_type{1};
inline constexpr TypeId entity_type{2};
inline constexpr TypeId character_type{3};

/// What an expression does; the comments give its operands.
enum class Op : std::uint8_t {
  constant,  ///< None: `value`.
  variable,  ///< None: `slot`.
  fluent,    ///< The arguments of `property`, each a constant or a variable.
  believes,  ///< A character (constant or variable), then the body.
  negate,    ///< One boolean.
  all,       ///< Any number of booleans: `&`.
  any,       ///< Any number of booleans: `|`.
  forall,    ///< The body, with `slot` ranging over `range`; likewise the next three.
  exists,
  sum,
  product,
  choose,  ///< Test, branch, test, branch, ..., else. A missing `else` is filled in as `True`.
  is_a,    ///< One value, tested against `range`.
  equal,   ///< Left, right; likewise all that follow.
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  add,
  subtract,
  multiply,
  divide,
  assign,  ///< A fluent inside any number of `believes`, then the new value.
};

/// A typed expression.
///
/// An *effect* is an `Expr` in normal form: only `assign`, `all`, `forall`, `choose` (whose branches are effects),
/// `believes` (whose body is an effect) and the constant `True`. So `!f()` is stored as `f() = False`.
struct Expr {
  Op op = Op::constant;
  /// `boolean_type`, `number_type`, or for entities some type that covers the value (`entity_type` for a bare `?`).
  TypeId type = boolean_type;
  Value value = Value::boolean(true);
  /// A variable's place: an event's parameters are 0 to n - 1, constant ones included; a binder takes the next free.
  std::uint32_t slot = 0;
  PropertyId property{};
  TypeId range{};
  std::vector<Expr> operands{};
  Span span{};
};

struct Type {
  std::string name;
  std::vector<TypeId> parents{};
  /// What a variable of this type ranges over, in entity order: `False, True` for `boolean`, nothing for `number`.
  std::vector<Value> members{};
  Span span{};
};

struct Entity {
  std::string name;
  std::vector<TypeId> types{};
  Span span{};
};

/// A variable that ranges over `type`, or a constant that stays in the signature.
struct Parameter {
  std::string name;
  TypeId type{};
  std::optional<Value> constant{};
  Span span{};
};

struct Property {
  std::string name;
  std::vector<Parameter> parameters{};
  TypeId type{};
  Span span{};
};

/// An action or a trigger.
struct Event {
  std::string name;
  std::vector<Parameter> parameters{};
  Expr precondition{};
  Expr effect{};
  /// Constants or variables. Two may turn out to be the same character.
  std::vector<Expr> consenting{};
  /// The would-be observer is the variable in slot `parameters.size()`.
  Expr observing{};
  Span span{};
};

/// A named goal. One of a higher rank outweighs all those of lower ranks together.
struct Desire {
  std::string name;
  int rank = 1;
  Expr condition{};
  Span span{};
};

struct Problem {
  std::string name;
  Source source;
  /// Whether warnings are errors, as in a `.story` file.
  bool strict = false;
  std::vector<Span> comments;

  IdVector<TypeId, Type> types;
  /// Characters first.
  IdVector<EntityId, Entity> entities;
  std::uint32_t character_count = 0;
  IdVector<PropertyId, Property> properties;
  IdVector<EventId, Event> actions;
  IdVector<EventId, Event> triggers;
  /// Effects, applied one by one: a statement's top-level `&` is already split.
  std::vector<Expr> initial;
  /// Each a number or a boolean; absent means 0.
  std::optional<Expr> author_utility;
  IdVector<CharacterId, std::optional<Expr>> utilities;
  IdVector<CharacterId, Temperament> temperaments;
  /// What each character's utility was made from, if it was.
  IdVector<CharacterId, std::vector<Desire>> desires;
};

/// An action with its arguments filled in, one for each parameter, constant ones included.
struct ActionCall {
  EventId action{};
  std::vector<Value> arguments;
  Span span{};
};

Result<CharacterId> find_character(const Problem& problem, std::string_view name);

/// `True`, `3`, `0.25`, `Market` or `?`, in any locale.
[[nodiscard]] std::string to_string(const Problem& problem, Value value);
/// `walk(Tom, Home, Market)`; for a fluent or an event alike.
[[nodiscard]] std::string call_to_string(const Problem& problem, const std::string& name,
                                         const std::vector<Value>& arguments);

}  // namespace intrigue
