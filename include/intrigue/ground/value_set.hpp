// ground/value_set.hpp: the values that a term might take.
#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstddef>

#include "intrigue/ground/evaluate.hpp"

namespace intrigue {

/// Past this many numbers a set stands for every number.
inline constexpr std::size_t most_listed_numbers = 48;

struct ValueSet {
  absl::InlinedVector<Value, 4> listed{};  ///< Ascending.
  bool wide = false;                       ///< Any number, or `?`.

  /// Whether the set grew.
  bool add(Value value) {
    if (wide || value == no_value) return false;
    const auto* const place = std::lower_bound(listed.begin(), listed.end(), value);
    if (place != listed.end() && *place == value) return false;
    listed.insert(place, value);
    if (value.is_number() && listed.size() > most_listed_numbers) widen();
    return true;
  }

  void add(const ValueSet& other) {
    if (other.wide) widen();
    for (const Value value : other.listed) add(value);
  }

  void widen() {
    wide = true;
    listed.clear();
  }
};

/// A superset of the values of `id`, given `domain(fluent)` and `possible(condition)`.
template <class Domain, class Possible>
[[nodiscard]] ValueSet possible_values(const Code& code, TermId id, const Domain& domain, const Possible& possible) {
  const Term& term = code[id];
  const std::span<const TermId> operands = code.operands(term);
  ValueSet result;
  switch (term.op) {
    case TermOp::constant:
      result.add(term.constant());
      break;
    case TermOp::read:
      return domain(term.fluent);
    case TermOp::choose:
      for (std::size_t at = 0; at < operands.size(); at += 2) {
        if (possible(operands[at])) result.add(possible_values(code, operands[at + 1], domain, possible));
      }
      break;
    case TermOp::add:
    case TermOp::subtract:
    case TermOp::multiply:
    case TermOp::divide: {
      const ValueSet left = possible_values(code, operands[0], domain, possible);
      const ValueSet right = possible_values(code, operands[1], domain, possible);
      if (left.wide || right.wide) result.widen();
      for (const Value a : left.listed) {
        for (const Value b : right.listed) result.add(calculate(term.op, a, b));
      }
      break;
    }
    default:
      result.add(Value::boolean(false));
      if (possible(id)) result.add(Value::boolean(true));
  }
  return result;
}

}  // namespace intrigue
