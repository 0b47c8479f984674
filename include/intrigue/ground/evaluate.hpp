// ground/evaluate.hpp: the value of a term in a world.
#pragma once

#include <algorithm>
#include <span>
#include <tuple>

#include "intrigue/ground/ground_problem.hpp"

namespace intrigue {

[[nodiscard]] inline bool compare(TermOp op, Value a, Value b) {
  if (a == no_value || b == no_value) return false;
  if (op == TermOp::not_equal) return a != b;
  if (a == b) return op != TermOp::less;
  return op != TermOp::equal && a.is_number() && b.is_number() && a.as_number() < b.as_number();
}

[[nodiscard]] inline bool divides_by_zero(TermOp op, Value b) { return op == TermOp::divide && b == Value::number(0); }

[[nodiscard]] inline Value calculate(TermOp op, Value a, Value b) {
  if (a == no_value || b == no_value) return no_value;
  if (!a.is_number() || !b.is_number()) {
    const Value zero = Value::number(0);
    return op == TermOp::multiply && (a == zero || b == zero) ? zero : Value::unknown();
  }
  if (divides_by_zero(op, b)) return Value::unknown();
  const double x = a.as_number();
  const double y = b.as_number();
  if (op == TermOp::add) return Value::number(x + y);
  if (op == TermOp::subtract) return Value::number(x - y);
  return Value::number(op == TermOp::multiply ? x * y : x / y);
}

/// `op` is `is_a` or `is_not_a`.
[[nodiscard]] inline bool test_type(const Problem& problem, TermOp op, Value value, std::uint64_t type) {
  const std::vector<Value>& members = problem.types[id_at<TypeId>(type)].members;
  return value != no_value && std::binary_search(members.begin(), members.end(), value) == (op == TermOp::is_a);
}

[[nodiscard]] inline bool matches(std::span<const Bits> packed, const Word* words) {
  for (const Bits& part : packed) {
    if ((words[part.word] & part.mask) != part.bits) return false;
  }
  return true;
}

/// Reads terms in one world. `Frames` maps a `MindId` to that mind's packed values, and is asked only for the minds
/// that the answer needs.
template <class Frames>
class Evaluator {
 public:
  /// Sets `divided_by_zero` if that ever happens.
  Evaluator(const GroundProblem& problem, const Code& code, const Word* words, Frames frames, bool& divided_by_zero)
      : problem_(problem), code_(code), words_(words), frames_(frames), divided_by_zero_(divided_by_zero) {}

  [[nodiscard]] bool holds(const Condition& condition) const {
    return matches(condition.packed, words_) && (condition.rest == always || holds(condition.rest));
  }

  [[nodiscard]] bool holds(TermId id) const {
    const Term& term = code_[id];
    return term.op == TermOp::among ? ((term.payload >> code_of(term)) & 1U) != 0 : compound_holds(term);
  }

  [[nodiscard]] Value value(TermId id) const {
    const Term& term = code_[id];
    const std::span<const TermId> operands = code_.operands(term);
    switch (term.op) {
      case TermOp::constant:
        return term.constant();
      case TermOp::read:
        return problem_.fluents[term.fluent].decode(code_of(term));
      case TermOp::choose:
        for (std::size_t at = 0; at < operands.size(); at += 2) {
          if (holds(operands[at])) return value(operands[at + 1]);
        }
        return no_value;
      case TermOp::add:
      case TermOp::subtract:
      case TermOp::multiply:
      case TermOp::divide: {
        const Value right = value(operands[1]);
        if (divides_by_zero(term.op, right)) divided_by_zero_ = true;
        return calculate(term.op, value(operands[0]), right);
      }
      default:
        return Value::boolean(holds(id));
    }
  }

  /// Calls `write(mind, fluent, code)` for each assignment that happens and wins its collision.
  template <class Write>
  void for_each_write(std::span<const Assignment> assignments, const Write& write) const {
    const Assignment* winner = nullptr;
    Value best;
    const auto flush = [&] {
      if (winner != nullptr) write(winner->mind, winner->fluent, problem_.fluents[winner->fluent].encode(best));
    };
    for (const Assignment& assignment : assignments) {
      if (assignment.guard != always && !holds(assignment.guard)) continue;
      const Value next = value(assignment.value);
      if (next == no_value) continue;
      if (winner == nullptr || winner->fluent != assignment.fluent || winner->mind != assignment.mind) {
        flush();
      } else if (assignment.computed == winner->computed ? !(next < best) : assignment.computed) {
        continue;
      }
      winner = &assignment;
      best = next;
    }
    flush();
  }

  /// Makes the event's assignments to the world itself in `out`, a copy of its values.
  void apply(const GroundEvent& event, Word* out) const {
    for (const Bits& part : event.patch) out[part.word] = (out[part.word] & ~part.mask) | part.bits;
    for_each_write(event.effects,
                   [&](MindId, FluentId fluent, Word code) { problem_.fluents[fluent].slot.set(out, code); });
  }

  [[nodiscard]] Word code_of(const Term& term) const {
    return term.slot.get(term.mind == here ? words_ : frames_(term.mind));
  }

 private:
  [[nodiscard]] bool compound_holds(const Term& term) const {
    const std::span<const TermId> operands = code_.operands(term);
    switch (term.op) {
      case TermOp::constant:
        return term.constant().is_true();
      case TermOp::all:
      case TermOp::any:
        for (const TermId operand : operands) {
          if (holds(operand) == (term.op == TermOp::any)) return term.op == TermOp::any;
        }
        return term.op == TermOp::all;
      case TermOp::clue:
        return holds(operands[0]);
      case TermOp::is_a:
      case TermOp::is_not_a:
        return test_type(problem_.problem, term.op, value(operands[0]), term.payload);
      default:
        return compare(term.op, value(operands[0]), value(operands[1]));
    }
  }

  const GroundProblem& problem_;
  const Code& code_;
  const Word* words_;
  Frames frames_;
  bool& divided_by_zero_;
};

/// `Frames` for a world in which everyone is right.
struct SameInAllMinds {
  const Word* words;
  const Word* operator()(MindId /*mind*/) const { return words; }
};

}  // namespace intrigue
