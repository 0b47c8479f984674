// ground/term_builder.hpp: adds terms to a pool, folding constants and storing each term once.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <span>
#include <utility>

#include "intrigue/ground/ground_problem.hpp"

namespace intrigue {

using Terms = absl::InlinedVector<TermId, 12>;

class TermBuilder {
 public:
  /// Once `fluents` is known, tests of one fluent become `among` terms. All three must outlive the builder.
  TermBuilder(const Problem& problem, Code& code, const IdVector<FluentId, Fluent>* fluents = nullptr);

  [[nodiscard]] const Code& code() const { return code_; }

  TermId constant(Value value);
  TermId read(FluentId fluent, MindId mind);
  /// `op` is `all` or `any`.
  TermId junction(TermOp op, std::span<const TermId> operands);
  TermId both(TermId a, TermId b);
  /// Any comparison or arithmetic.
  TermId binary(TermOp op, TermId left, TermId right);
  TermId type_test(TermOp op, TermId operand, TypeId type);
  TermId choose(std::span<const TermId> operands);
  /// Exactly as given, with nothing folded.
  TermId compound(TermOp op, std::span<const TermId> operands, std::uint64_t payload = 0);

  /// The chain with `who` added at its inner end.
  MindId extend(MindId mind, CharacterId who);

 private:
  /// With its hash at hand, a term is read only to confirm a match.
  struct Stored {
    TermId id;
    std::uint32_t hash;
  };
  struct Hash {
    std::size_t operator()(Stored stored) const { return stored.hash; }
  };
  struct Same {
    const Code* code;
    bool operator()(Stored a, Stored b) const;
  };

  TermId store(Term term, std::span<const TermId> operands = {});
  TermId among(Term test, std::uint64_t codes);
  [[nodiscard]] bool is_small_read(TermId id) const;
  template <class Test>
  TermId tabulate(TermId read, const Test& test);

  const Problem& problem_;
  Code& code_;
  const IdVector<FluentId, Fluent>* fluents_;
  absl::flat_hash_set<Stored, Hash, Same> stored_;
  absl::flat_hash_map<std::pair<MindId, CharacterId>, MindId> extensions_;
};

}  // namespace intrigue
