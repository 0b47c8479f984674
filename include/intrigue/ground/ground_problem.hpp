// ground/ground_problem.hpp: a problem as ids, packed values and compiled conditions.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "intrigue/ground/ground.hpp"
#include "intrigue/ground/term.hpp"
#include "intrigue/lang/problem.hpp"

namespace intrigue {

enum class ActionId : std::uint32_t {};
enum class TriggerId : std::uint32_t {};
enum class AudienceId : std::uint32_t {};
inline constexpr ActionId no_action{UINT32_MAX};

using Arguments = absl::InlinedVector<Value, 4>;
using FluentKey = std::pair<PropertyId, Arguments>;

/// A ground property that can change, or about which minds can differ.
struct Fluent {
  FluentKey key;
  /// Every value that it can take in any mind, ascending; a value's code is its position. Empty for a *wide* fluent,
  /// a number with too many values to list, whose code is the value's bits.
  std::vector<Value> domain{};
  Slot slot{};

  [[nodiscard]] bool wide() const { return domain.empty(); }
  [[nodiscard]] Value decode(Word code) const { return wide() ? Value::from_bits(code) : domain[code]; }
  [[nodiscard]] Word encode(Value value) const {
    return wide() ? value.bits()
                  : static_cast<Word>(std::lower_bound(domain.begin(), domain.end(), value) - domain.begin());
  }
};

/// Several fluents of one word, compared or set at once.
struct Bits {
  Word mask = 0;
  Word bits = 0;
  std::uint32_t word = 0;
};

/// `whole` holds exactly when `packed` matches and `rest` holds.
struct Condition {
  absl::InlinedVector<Bits, 1> packed{};
  TermId rest = always;
  TermId whole = always;
};

struct Assignment {
  TermId guard = always;
  MindId mind = here;
  FluentId fluent{};
  TermId value{};
  bool computed = false;  ///< Whether the written right side mentions a fluent.
};

/// An action or a trigger with its arguments filled in.
struct GroundEvent {
  Condition precondition{};
  /// The unconditional, constant assignments to the world itself.
  absl::InlinedVector<Bits, 1> patch{};
  /// The other assignments to the world itself, and those to beliefs. Colliding ones are adjacent; shallow minds first.
  std::vector<Assignment> effects{};
  std::vector<Assignment> belief_effects{};
  /// Every assignment, for analysis.
  std::vector<Assignment> assignments{};
  EventId declaration{};
  std::vector<Value> arguments{};
};

struct Action : GroundEvent {
  absl::InlinedVector<CharacterId, 2> consenting{};
  AudienceId audience{};
  /// The precondition as written, with a `clue` for each comparison.
  TermId surprise = always;

  /// Whether the character must consent.
  [[nodiscard]] bool needs(CharacterId who) const { return std::ranges::count(consenting, who) > 0; }
};

/// Files events under one fact that their precondition needs, and then behind tests that several of them share, so
/// that most are never tested.
struct EventIndex {
  struct Key {
    Slot slot;
    std::uint32_t first_bucket;
  };
  /// An event's number if `test` is `always`. If not, how many entries to skip when it fails.
  struct Entry {
    TermId test;
    std::uint32_t number;
  };
  std::vector<Key> keys;
  /// The first bucket is for the events that need no single fact.
  std::vector<std::uint32_t> bucket_starts{0, 0};
  std::vector<Entry> entries;

  /// Calls `visit` with the number of every event that may apply, in no useful order.
  template <class Reader, class Visit>
  void for_each_candidate(const Word* words, const Reader& read, const Visit& visit) const {
    const auto scan = [&](const std::uint32_t* bucket) {
      for (std::uint32_t at = bucket[0]; at < bucket[1]; ++at) {
        const Entry entry = entries[at];
        if (entry.test == always) {
          visit(entry.number);
        } else if (!read.holds(entry.test)) {
          at += entry.number;
        }
      }
    };
    scan(bucket_starts.data());
    for (const Key& key : keys) scan(bucket_starts.data() + key.first_bucket + key.slot.get(words));
  }
};

/// Triggers that can be run without the others, with the minds that they read, `here` first.
struct TriggerGroup {
  EventIndex index;
  std::vector<MindId> minds{here};
  bool empty = true;
};

/// A trigger that may come to apply when a certain fluent changes to one of `codes`, taken modulo 64.
struct Watcher {
  std::uint64_t codes;
  TriggerId trigger;
};

/// A finite belief graph, cycles allowed. World 0 is the real one.
struct BeliefGraph {
  std::vector<std::vector<Word>> values;
  std::vector<IdVector<CharacterId, std::uint32_t>> beliefs;
};

/// Why some of an action's ground forms were dropped.
struct Dropped {
  enum class Reason : std::uint8_t { no_effect, never_true, unreachable };
  EventId action{};
  Reason reason{};
  Span condition{};  ///< The part of the precondition to blame.
  /// The first such form; only as many arguments as it took to tell.
  std::vector<Value> example{};
};

struct GroundProblem {
  Problem problem;
  Code code;
  IdVector<FluentId, Fluent> fluents;
  std::uint32_t word_count = 1;
  IdVector<ActionId, Action> actions;
  IdVector<TriggerId, GroundEvent> triggers;
  EventIndex action_index;
  /// When each character observes an action. Actions share one if `observing` reads the same arguments in them.
  IdVector<AudienceId, IdVector<CharacterId, Condition>> audiences;
  /// Before any trigger has fired.
  BeliefGraph initial;
  TermId author_utility{};
  IdVector<CharacterId, TermId> utilities;
  /// The conditions of `Problem::desires`.
  IdVector<CharacterId, std::vector<TermId>> desires;

  /// Whether information only flows inward, so that a world cut off at any depth evolves without the rest. If not,
  /// worlds must be worked out, and compared, whole.
  bool flows_inward = true;
  /// The deepest mind that an action or a utility reads.
  std::uint32_t read_depth = 0;
  TriggerGroup all_triggers;
  /// When `flows_inward`: the triggers that read no belief, and those with the ones that read one character's.
  TriggerGroup own_triggers;
  IdVector<CharacterId, TriggerGroup> mind_triggers;
  /// For each fluent, those of `own_triggers` that read it; and the fluent that each bit of the values belongs to.
  IdVector<FluentId, std::vector<Watcher>> watchers;
  std::vector<FluentId> bit_owners;

  absl::flat_hash_map<FluentKey, FluentId> fluent_ids;
  /// Ground properties that never change. Those in neither table have their type's default.
  absl::flat_hash_map<FluentKey, Value> static_values;
  std::vector<Dropped> dropped;

  [[nodiscard]] std::uint32_t character_count() const { return problem.character_count; }
  /// `nobody` stands for the author.
  [[nodiscard]] TermId utility(CharacterId who) const { return who == nobody ? author_utility : utilities[who]; }

  [[nodiscard]] const Condition& observing(const Action& action, CharacterId who) const {
    return audiences[action.audience][who];
  }

  /// Nothing if the action was dropped.
  [[nodiscard]] std::optional<ActionId> find(const ActionCall& call) const;
  [[nodiscard]] ActionCall call(ActionId action) const;
  [[nodiscard]] std::string name(ActionId action) const;
  [[nodiscard]] const std::string& name(CharacterId who) const;
};

/// `at(Key)` or `believes(Ann, at(Key))`.
[[nodiscard]] std::string fluent_name(const Problem& problem, const Code& code, const FluentKey& key, MindId mind);

}  // namespace intrigue
