// ground/term.hpp: expressions without variables, stored once each in a pool.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "intrigue/lang/ids.hpp"
#include "intrigue/lang/value.hpp"

namespace intrigue {

enum class FluentId : std::uint32_t {};
enum class TermId : std::uint32_t {};
/// A chain of characters: what the first believes the second believes, and so on.
enum class MindId : std::uint32_t {};

/// The empty chain: the world in which an expression is read.
inline constexpr MindId here{0};
inline constexpr CharacterId nobody{UINT32_MAX};
inline constexpr TermId never{0};
inline constexpr TermId always{1};
/// What an `if` gives when none of its branches applies.
inline constexpr Value no_value = Value::from_bits(Value::unknown().bits() + 1);

/// The values of all fluents are packed into an array of these.
using Word = std::uint64_t;

/// Where in that array one fluent's code is.
struct Slot {
  Word mask = 0;  ///< Before shifting.
  std::uint32_t word = 0;
  std::uint32_t shift = 0;

  [[nodiscard]] Word get(const Word* words) const { return (words[word] >> shift) & mask; }
  void set(Word* words, Word code) const { words[word] = (words[word] & ~(mask << shift)) | (code << shift); }
};

struct Mind {
  CharacterId first = nobody;
  MindId rest = here;
  std::uint32_t depth = 0;
};

/// Conditions have no negation: it has been pushed into the comparisons.
enum class TermOp : std::uint8_t {
  constant,  ///< `payload` is the value's bits.
  read,      ///< The value of `fluent` in `mind`.
  among,     ///< Whether the code of `fluent` in `mind` is a set bit of `payload`.
  all,
  any,
  equal,
  not_equal,
  less,
  less_equal,
  is_a,  ///< `payload` is the type.
  is_not_a,
  choose,  ///< Condition, value, condition, value, ...: the first that holds.
  add,
  subtract,
  multiply,
  divide,
  clue,  ///< A comparison, then the reads that a surprise at it repairs: the first `payload` learnt, the rest
         ///< forgotten.
};

struct Term {
  TermOp op = TermOp::constant;
  std::uint32_t depth = 0;  ///< Of the deepest mind that it reads.
  MindId mind = here;
  FluentId fluent{};
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  std::uint64_t payload = 0;
  Slot slot{};

  [[nodiscard]] Value constant() const { return Value::from_bits(payload); }
  [[nodiscard]] bool reads_fluent() const { return op == TermOp::read || op == TermOp::among; }
};

struct Code {
  IdVector<TermId, Term> terms;
  std::vector<TermId> operand_pool;
  IdVector<MindId, Mind> minds;

  const Term& operator[](TermId id) const { return terms[id]; }
  [[nodiscard]] std::span<const TermId> operands(const Term& term) const {
    return {operand_pool.data() + term.first, term.count};
  }

  /// Calls `visit` with every `read` and `among` under `id`.
  template <class Visit>
  void for_each_read(TermId id, const Visit& visit) const {
    const Term& term = terms[id];
    if (term.reads_fluent()) visit(term);
    for (const TermId operand : operands(term)) for_each_read(operand, visit);
  }

  /// The operands of an `all`; any other condition is its own only conjunct. `id` must outlive the result.
  [[nodiscard]] std::span<const TermId> conjuncts(const TermId& id) const {
    return terms[id].op == TermOp::all ? operands(terms[id]) : std::span<const TermId>(&id, id == always ? 0 : 1);
  }
};

}  // namespace intrigue
