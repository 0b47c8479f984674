// search/relaxed_graph.hpp: the ways to a target, in a world where nothing is ever undone.
#pragma once

#include <absl/container/inlined_vector.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <vector>

#include "intrigue/ground/causes.hpp"
#include "search/secrets.hpp"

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
  /// True from the start if the fluent's code is one of `codes`, in the world or in the mind of a `believer`.
  struct Atom {
    Slot slot;
    CodeSet codes;
    Fact fact;
    CharacterId believer = nobody;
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
  std::vector<Atom> belief_atoms;
  std::vector<Test> tests;
  std::uint32_t fact_count = 2;
  Fact goal = impossible;
  /// The bits of a world's values that the atoms and tests read.
  std::vector<Word> reads;
};

/// An action needs its consenters to believe that it is possible, but only as far as `secrets` go. Any other belief
/// is no obstacle.
[[nodiscard]] RelaxedGraph relax(Causes& causes, const Secrets& secrets, TermId utility, Way way, double bound,
                                 absl::FunctionRef<bool(ActionId)> allows);

}  // namespace intrigue
