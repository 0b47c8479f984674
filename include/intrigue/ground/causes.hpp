// ground/causes.hpp: which events can move a term which way.
#pragma once

#include <absl/container/node_hash_map.h>
#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <vector>

#include "intrigue/ground/value_set.hpp"

namespace intrigue {

/// For a condition, `up` is from false to true.
enum class Way : std::int8_t { down = -1, either = 0, up = 1 };

[[nodiscard]] constexpr Way times(Way a, Way b) { return static_cast<Way>(static_cast<int>(a) * static_cast<int>(b)); }
[[nodiscard]] constexpr Way opposite(Way way) { return times(way, Way::down); }

/// A set of a fluent's codes, each taken modulo 64. It is exact for the fluents that `among` tests.
using CodeSet = std::uint64_t;
inline constexpr CodeSet every_code = ~CodeSet{0};

/// The codes that the assignment may set.
[[nodiscard]] CodeSet codes_of(const GroundProblem& problem, const Assignment& assignment);

/// A kind of change to a fluent.
struct Lever {
  FluentId fluent{};
  CodeSet codes = every_code;
  Way way = Way::either;
};

/// An assignment to the world itself. Events are numbered with the actions first, then the triggers.
struct Write {
  const Assignment* assignment;
  CodeSet codes;
  std::uint32_t event;
  Way way;

  [[nodiscard]] bool pulls(const Lever& lever) const {
    return (codes & lever.codes) != 0 && times(way, lever.way) != Way::down;
  }
};

/// Works things out when first asked, so each search has its own.
class Causes {
 public:
  explicit Causes(const GroundProblem& problem);

  [[nodiscard]] const GroundProblem& problem() const { return problem_; }
  [[nodiscard]] bool is_action(std::uint32_t event) const { return event < problem_.actions.size(); }
  [[nodiscard]] const GroundEvent& event(std::uint32_t number) const {
    if (is_action(number)) return problem_.actions[id_at<ActionId>(number)];
    return problem_.triggers[id_at<TriggerId>(number - problem_.actions.size())];
  }
  [[nodiscard]] std::span<const Write> writes(FluentId fluent) const {
    return {writes_.data() + starts_[index(fluent)], writes_.data() + starts_[index(fluent) + 1]};
  }

  /// A superset of the term's values in any world.
  const ValueSet& range(TermId term);

  /// Visits changes of which one must happen for a term to move `way`. The term must read no belief.
  void for_each_lever(TermId id, Way way, absl::FunctionRef<void(const Lever&)> visit);

  /// False only if the action, with the triggers that follow it, never raises `who`'s utility.
  bool may_gain(CharacterId who, ActionId action) { return gains(who).events[index(action)] != 0; }
  bool may_ever_gain(CharacterId who) { return gains(who).any; }
  /// False only if the action, with the triggers that follow it, never lowers `who`'s utility.
  bool may_lose(CharacterId who, ActionId action) { return gains(who, Way::down).events[index(action)] != 0; }
  /// False only if the action changes nothing, in any mind, that an event or a character's utility reads.
  bool may_matter(ActionId action) {
    if (problem_.actions[action].precondition.whole != always) return true;
    if (matters_.empty()) find_what_matters();
    return matters_[index(action)] != 0;
  }

 private:
  struct Gains {
    std::vector<std::uint8_t> events;
    bool any = false;
    bool known = false;
  };
  const Gains& gains(CharacterId who, Way way = Way::up) {
    Gains& known = (way == Way::up ? gains_ : losses_)[who];
    if (!known.known) find_gains(who, way, known);
    return known;
  }
  void find_gains(CharacterId who, Way way, Gains& gains);
  void find_what_matters();
  void choice_levers(std::span<const TermId> operands, Way way, absl::FunctionRef<void(const Lever&)> visit);

  const GroundProblem& problem_;
  std::vector<Write> writes_;
  std::vector<std::uint32_t> starts_;
  absl::node_hash_map<TermId, ValueSet> ranges_;
  IdVector<CharacterId, Gains> gains_;
  IdVector<CharacterId, Gains> losses_;
  std::vector<std::uint8_t> matters_;
};

/// How an arithmetic term moves when operand 0 or 1 rises.
[[nodiscard]] Way slope(const Code& code, const Term& term, std::size_t operand);

}  // namespace intrigue
