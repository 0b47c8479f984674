// search/relaxed_graph.hpp: the ways to a target, in a world where nothing is ever undone and beliefs are no obstacle.
#pragma once

#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <vector>

#include "intrigue/ground/causes.hpp"

namespace intrigue {

/// Holds only what the target depends on. A *fact* is true from the start or once any of its rules has applied; a
/// *rule* applies once all the facts that it needs are true.
struct RelaxedGraph {
  using Fact = std::uint32_t;
  using Facts = absl::InlinedVector<Fact, 6>;
  static constexpr Fact given = 0;
  static constexpr Fact impossible = 1;

  struct Rule {
    Facts needs;
    Facts gives;
    /// A rule that is no action is free.
    ActionId action = no_action;
  };
  /// True from the start if the fluent's code is one of `codes`.
  struct Atom {
    Slot slot;
    CodeSet codes;
    Fact fact;
  };
  /// True from the start if the term's value is `bound` or further that `way`. A condition counts as 0 or 1.
  struct Test {
    TermId term;
    Way way;
    double bound;
    Fact fact;
  };

  std::vector<Rule> rules;
  std::vector<Atom> atoms;
  std::vector<Test> tests;
  std::uint32_t fact_count = 2;
  Fact goal = impossible;
  /// The bits of a world's values that the atoms and tests read.
  std::vector<Word> reads;
};

[[nodiscard]] RelaxedGraph relax(Causes& causes, TermId utility, double least,
                                 absl::FunctionRef<bool(ActionId)> allows);

}  // namespace intrigue
