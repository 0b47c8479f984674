// lang/value.hpp: what a fluent or an expression can be.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "intrigue/lang/ids.hpp"

namespace intrigue {

/// `False`, `True`, `?`, a number or an entity, in 64 bits: all but numbers are NaN payloads.
class Value {
 public:
  /// The unknown value, `?`.
  constexpr Value() = default;

  static constexpr Value unknown() { return {}; }
  static constexpr Value boolean(bool truth) { return Value(boxed + (truth ? 1U : 0U)); }
  static constexpr Value entity(EntityId id) { return Value(first_entity + index(id)); }
  /// Negative zero becomes zero, so equal numbers have equal bits; NaN becomes `?`.
  static constexpr Value number(double x) {
    const auto bits = std::bit_cast<std::uint64_t>(x + 0.0);
    return (bits << 1U) > (infinity << 1U) ? unknown() : Value(bits);
  }
  static constexpr Value from_bits(std::uint64_t bits) { return Value(bits); }

  [[nodiscard]] constexpr bool is_number() const { return bits_ < boxed; }
  [[nodiscard]] constexpr bool is_boolean() const { return bits_ - boxed < 2; }
  [[nodiscard]] constexpr bool is_unknown() const { return bits_ == boxed + 2; }
  [[nodiscard]] constexpr bool is_entity() const { return bits_ >= first_entity; }
  [[nodiscard]] constexpr bool is_true() const { return bits_ == boxed + 1; }

  [[nodiscard]] constexpr double as_number() const { return std::bit_cast<double>(bits_); }
  [[nodiscard]] constexpr EntityId as_entity() const { return id_at<EntityId>(bits_ - first_entity); }
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }

  friend constexpr bool operator==(Value, Value) = default;

  /// The order in which colliding effects win: `False`, `True`, `?`, numbers, entities.
  friend constexpr bool operator<(Value a, Value b) {
    if (a.is_number() && b.is_number()) return a.as_number() < b.as_number();
    if (a.is_number()) return b.is_entity();
    if (b.is_number()) return !a.is_entity();
    return a.bits_ < b.bits_;
  }

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, Value value) {  // NOLINT(readability-identifier-naming)
    return Hash::combine(std::move(hash), value.bits_);
  }

 private:
  static constexpr std::uint64_t infinity = 0x7FF0'0000'0000'0000;
  static constexpr std::uint64_t boxed = 0xFFF8'0000'0000'0000;
  static constexpr std::uint64_t first_entity = boxed + (1ULL << 32U);

  explicit constexpr Value(std::uint64_t bits) : bits_(bits) {}

  std::uint64_t bits_ = boxed + 2;
};

}  // namespace intrigue
