#include "search/relaxed_graph.hpp"

#include <absl/container/flat_hash_map.h>

#include <bit>
#include <limits>
#include <tuple>

namespace intrigue {
namespace {

using Fact = RelaxedGraph::Fact;
using Facts = RelaxedGraph::Facts;
constexpr Fact given = RelaxedGraph::given;
constexpr Fact impossible = RelaxedGraph::impossible;
constexpr double infinity = std::numeric_limits<double>::infinity();
/// Past this many bounds on parts of sums, a sum is tested as a whole.
constexpr std::size_t most_bounds = 600;

bool meets(Value value, Way way, double bound) {
  return way == Way::up ? value.as_number() >= bound : value.as_number() <= bound;
}

/// The first double, going `way`, that passes a test which all later ones pass. Exact, where algebra would round.
template <class Passes>
double first_passing(Way way, const Passes& passes) {
  const auto number = [&](std::int64_t rank) {
    const auto size = std::bit_cast<double>(rank < 0 ? -rank : rank);
    return (rank < 0) == (way == Way::up) ? -size : size;
  };
  auto high = std::bit_cast<std::int64_t>(infinity);
  std::int64_t low = -high;
  while (low < high) {
    const std::int64_t middle = (low >> 1) + (high >> 1) + (low & high & 1);
    if (passes(Value::number(number(middle)))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return number(low);
}

/// Works backward from the goal.
class Builder {
 public:
  Builder(Causes& causes, const Secrets& secrets, absl::FunctionRef<bool(ActionId)> allows)
      : causes_(causes),
        secrets_(secrets),
        problem_(causes.problem()),
        code_(problem_.code),
        allows_(allows),
        events_(problem_.actions.size() + problem_.triggers.size()) {
    graph_.reads.resize(problem_.word_count);
  }

  RelaxedGraph build(TermId utility, Way way, double bound) && {
    graph_.goal = bounded(utility, way, bound);
    for (std::size_t at = 0; at < wanted_.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows.
      const Wanted wanted = wanted_[at];
      if (wanted.believer != nobody) {
        teach(wanted);
        continue;
      }
      for (const Write& write : causes_.writes(wanted.lever.fluent)) {
        if (write.pulls(wanted.lever)) supply(wanted, write);
      }
    }
    return std::move(graph_);
  }

 private:
  /// A fact that writes can give. If `bound` is set, the fact is that the fluent itself meets it.
  struct Wanted {
    Fact fact;
    Lever lever;
    std::optional<double> bound{};
    bool is_atom = false;
    CharacterId believer = nobody;
  };
  struct EventNode {
    static constexpr std::uint32_t unmade = UINT32_MAX;
    static constexpr std::uint32_t barred = UINT32_MAX - 1;
    std::uint32_t rule = unmade;
    Fact done = impossible;
  };

  Fact new_fact() { return graph_.fact_count++; }

  /// Nothing is added if it could never apply.
  bool add_rule(Facts needs, Facts gives, ActionId action = no_action) {
    std::ranges::sort(needs);
    needs.erase(std::unique(needs.begin(), needs.end()), needs.end());
    if (std::ranges::binary_search(needs, impossible)) return false;
    if (needs.size() > 1 && needs[0] == given) needs.erase(needs.begin());
    if (needs.empty()) needs.push_back(given);
    graph_.rules.push_back({std::move(needs), std::move(gives), action});
    return true;
  }

  /// A fact that is true once all the facts of any one alternative are.
  Fact any_of(std::vector<Facts> alternatives) {
    std::erase_if(alternatives, [](const Facts& all) { return std::ranges::count(all, impossible) > 0; });
    for (Facts& all : alternatives) {
      all.erase(std::remove(all.begin(), all.end(), given), all.end());
      if (all.empty()) return given;
    }
    if (alternatives.empty()) return impossible;
    if (alternatives.size() == 1 && alternatives[0].size() == 1) return alternatives[0][0];
    const Fact fact = new_fact();
    for (Facts& all : alternatives) add_rule(std::move(all), {fact});
    return fact;
  }

  void note_read(const Slot& slot) { graph_.reads[slot.word] |= slot.mask << slot.shift; }

  [[nodiscard]] bool is_small_read(const Term& term) const {
    if (term.op != TermOp::read || term.depth > 0) return false;
    const Fluent& fluent = problem_.fluents[term.fluent];
    return !fluent.wide() && fluent.domain.size() <= 64;
  }

  Fact atom(FluentId id, CodeSet codes, CharacterId believer = nobody) {
    const Fluent& fluent = problem_.fluents[id];
    const CodeSet whole = every_code >> (64 - fluent.domain.size());
    codes &= whole;
    if (codes == 0 || codes == whole) return codes == 0 ? impossible : given;
    const auto [known, is_new] = atoms_.try_emplace(std::tuple{id, codes, believer}, graph_.fact_count);
    if (is_new) {
      (believer == nobody ? graph_.atoms : graph_.belief_atoms).push_back({fluent.slot, codes, new_fact(), believer});
      wanted_.push_back({.fact = known->second, .lever = {id, codes}, .is_atom = true, .believer = believer});
      if (believer == nobody) note_read(fluent.slot);
    }
    return known->second;
  }

  template <class Passes>
  Fact atom_where(FluentId fluent, const Passes& passes) {
    const std::vector<Value>& domain = problem_.fluents[fluent].domain;
    CodeSet codes = 0;
    for (std::size_t code = 0; code < domain.size(); ++code) {
      if (passes(domain[code])) codes |= CodeSet{1} << code;
    }
    return atom(fluent, codes);
  }

  /// For a term that is not taken apart: any write that moves it the right way is taken to be enough.
  Fact tested(TermId id, Way way, double bound) {
    if (code_[id].depth > 0) return given;
    const Fact fact = new_fact();
    graph_.tests.push_back({id, way, bound, fact});
    code_.for_each_read(id, [&](const Term& read) { note_read(read.slot); });
    causes_.for_each_lever(id, way, [&](const Lever& lever) {
      wanted_.push_back({fact, lever, code_[id].op == TermOp::read ? std::optional(bound) : std::nullopt});
    });
    return fact;
  }

  /// Adds what it takes for a condition to hold (`up`) or to fail (`down`).
  void require(TermId id, Way way, Facts& needs) {
    const Term& term = code_[id];
    if (term.op == (way == Way::up ? TermOp::all : TermOp::any)) {
      for (const TermId operand : code_.operands(term)) require(operand, way, needs);
    } else if (term.op == TermOp::among) {
      if (term.depth == 0) needs.push_back(atom(term.fluent, way == Way::up ? term.payload : ~term.payload));
    } else if (term.op == TermOp::constant) {
      if (term.constant().is_true() != (way == Way::up)) needs.push_back(impossible);
    } else {
      needs.push_back(remembered(id, way, 0, [&] { return condition(id, way); }));
    }
  }

  /// Adds what it takes for a character to believe that a condition holds.
  void require_belief(TermId id, CharacterId who, Facts& needs) {
    const Term& term = code_[id];
    if (term.op == TermOp::all) {
      for (const TermId operand : code_.operands(term)) require_belief(operand, who, needs);
    } else if (term.op == TermOp::among && term.depth == 0 && secrets_.hides(term.fluent, who)) {
      needs.push_back(atom(term.fluent, term.payload, who));
    }
  }

  template <class Make>
  Fact remembered(TermId id, Way way, double bound, const Make& make) {
    const std::tuple key{id, way, bound};
    if (const auto known = compounds_.find(key); known != compounds_.end()) return known->second;
    const Fact fact = make();
    return compounds_[key] = fact;
  }

  Fact condition(TermId id, Way way) {
    const Term& term = code_[id];
    const std::span<const TermId> operands = code_.operands(term);
    std::vector<Facts> alternatives;
    if (term.op == TermOp::all || term.op == TermOp::any) {
      for (const TermId operand : operands) require(operand, way, alternatives.emplace_back());
      return any_of(std::move(alternatives));
    }
    if (way == Way::up && term.op == TermOp::equal && is_small_read(code_[operands[0]]) &&
        is_small_read(code_[operands[1]])) {
      for (const Value shared : problem_.fluents[code_[operands[0]].fluent].domain) {
        const auto is_shared = [&](Value value) { return value == shared; };
        alternatives.push_back(
            {atom_where(code_[operands[0]].fluent, is_shared), atom_where(code_[operands[1]].fluent, is_shared)});
      }
      return any_of(std::move(alternatives));
    }
    if (way == Way::up && (term.op == TermOp::less || term.op == TermOp::less_equal)) {
      for (std::size_t side = 0; side < 2; ++side) {
        const Term& limit = code_[operands[side]];
        if (limit.op != TermOp::constant || !limit.constant().is_number()) continue;
        const Way beyond = side == 0 ? Way::up : Way::down;
        const double bound = limit.constant().as_number();
        return bounded(operands[1 - side], beyond,
                       term.op == TermOp::less ? std::nextafter(bound, side == 0 ? infinity : -infinity) : bound);
      }
    }
    return tested(id, way, way == Way::up ? 1 : 0);
  }

  /// The fact that a number is `bound` or further that `way`.
  Fact bounded(TermId id, Way way, double bound) {
    const Term& term = code_[id];
    const auto passes = [&](Value value) { return meets(value, way, bound); };
    if (term.op == TermOp::constant) return passes(term.constant()) ? given : impossible;
    if (is_small_read(term)) return atom_where(term.fluent, passes);
    return remembered(id, way, bound, [&] {
      const ValueSet& range = causes_.range(id);
      if (!range.wide && std::ranges::none_of(range.listed, passes)) return impossible;
      if (!range.wide && std::ranges::all_of(range.listed, passes)) return given;
      if (++bounds_ > most_bounds || term.op == TermOp::read) return tested(id, way, bound);
      return term.op == TermOp::choose ? bounded_choice(term, way, bound) : bounded_arithmetic(id, way, bound);
    });
  }

  Fact bounded_choice(const Term& term, Way way, double bound) {
    const std::span<const TermId> operands = code_.operands(term);
    std::vector<Facts> alternatives;
    for (std::size_t at = 0; at < operands.size(); at += 2) {
      Facts needs{bounded(operands[at + 1], way, bound)};
      if (needs[0] == impossible) continue;
      require(operands[at], Way::up, needs);
      for (std::size_t earlier = 0; earlier < at; earlier += 2) {
        if (bounded(operands[earlier + 1], way, bound) != given) require(operands[earlier], Way::down, needs);
      }
      alternatives.push_back(std::move(needs));
    }
    return any_of(std::move(alternatives));
  }

  /// One alternative for each value of the operand that has fewer, with the bound that this leaves for the other.
  Fact bounded_arithmetic(TermId id, Way way, double bound) {
    const Term& term = code_[id];
    const std::span<const TermId> operands = code_.operands(term);
    const auto count = [&](std::size_t side) {
      const ValueSet& range = causes_.range(operands[side]);
      return range.wide ? SIZE_MAX : range.listed.size();
    };
    const std::size_t few = count(0) < count(1) ? 0 : 1;
    const Way few_way = times(way, slope(code_, term, few));
    const Way many_way = times(way, slope(code_, term, 1 - few));
    const bool fixed = code_[operands[few]].op == TermOp::constant;
    if (count(few) == SIZE_MAX || many_way == Way::either || (few_way == Way::either && !fixed)) {
      return tested(id, way, bound);
    }

    std::vector<Facts> alternatives;
    const ValueSet& others = causes_.range(operands[1 - few]);
    for (const Value value : causes_.range(operands[few]).listed) {
      if (!value.is_number()) continue;
      if (!std::isfinite(value.as_number())) return tested(id, way, bound);
      const auto passes = [&](Value other) {
        return meets(few == 0 ? calculate(term.op, value, other) : calculate(term.op, other, value), way, bound);
      };
      std::optional<double> rest;
      if (others.wide) rest = first_passing(many_way, passes);
      for (const Value other : others.listed) {
        if (passes(other) && (!rest || !meets(other, many_way, *rest))) rest = other.as_number();
      }
      if (!rest) continue;
      alternatives.push_back({fixed ? given : bounded(operands[few], few_way, value.as_number()),
                              bounded(operands[1 - few], many_way, *rest)});
    }
    return any_of(std::move(alternatives));
  }

  std::uint32_t rule_of(std::uint32_t event) {
    if (events_[event].rule != EventNode::unmade) return events_[event].rule;
    const ActionId action = causes_.is_action(event) ? id_at<ActionId>(event) : no_action;
    if (action != no_action && !allows_(action)) return events_[event].rule = EventNode::barred;
    Facts needs;
    const TermId precondition = causes_.event(event).precondition.whole;
    require(precondition, Way::up, needs);
    if (action != no_action && !secrets_.empty()) {
      for (const CharacterId who : problem_.actions[action].consenting) require_belief(precondition, who, needs);
    }
    const bool added = add_rule(std::move(needs), {}, action);
    return events_[event].rule = added ? static_cast<std::uint32_t>(graph_.rules.size() - 1) : EventNode::barred;
  }

  void supply(const Wanted& wanted, const Write& write) {
    const Term& value = code_[write.assignment->value];
    if (wanted.bound && value.op == TermOp::constant && !meets(value.constant(), wanted.lever.way, *wanted.bound)) {
      return;
    }
    if (rule_of(write.event) == EventNode::barred) return;
    Facts needs;
    require(write.assignment->guard, Way::up, needs);
    if (wanted.is_atom && is_small_read(value)) {
      const Fluent& target = problem_.fluents[wanted.lever.fluent];
      needs.push_back(atom_where(value.fluent, [&](Value copied) {
        return ((wanted.lever.codes >> (target.encode(copied) % 64)) & 1U) != 0;
      }));
    }
    give(write.event, std::move(needs), wanted.fact);
  }

  void teach(const Wanted& wanted) {
    for (const Secrets::Lesson& lesson : secrets_.lessons(wanted.lever.fluent, wanted.believer)) {
      if ((lesson.codes & wanted.lever.codes) == 0) continue;
      Facts needs;
      if (lesson.imagined) {
        require_belief(lesson.condition, wanted.believer, needs);
        add_rule(std::move(needs), {wanted.fact});
      } else if (rule_of(lesson.event) != EventNode::barred) {
        require(lesson.condition, Way::up, needs);
        give(lesson.event, std::move(needs), wanted.fact);
      }
    }
  }

  /// The event, which has a rule, gives the fact once `needs` are true as well.
  void give(std::uint32_t event, Facts needs, Fact fact) {
    const std::uint32_t rule = events_[event].rule;
    if (needs.empty()) return graph_.rules[rule].gives.push_back(fact);
    Fact& done = events_[event].done;
    if (done == impossible) graph_.rules[rule].gives.push_back(done = new_fact());
    needs.push_back(done);
    add_rule(std::move(needs), {fact});
  }

  Causes& causes_;
  const Secrets& secrets_;
  const GroundProblem& problem_;
  const Code& code_;
  absl::FunctionRef<bool(ActionId)> allows_;
  RelaxedGraph graph_;
  std::vector<Wanted> wanted_;
  std::vector<EventNode> events_;
  absl::flat_hash_map<std::tuple<FluentId, CodeSet, CharacterId>, Fact> atoms_;
  absl::flat_hash_map<std::tuple<TermId, Way, double>, Fact> compounds_;
  std::size_t bounds_ = 0;
};

}  // namespace

RelaxedGraph relax(Causes& causes, const Secrets& secrets, TermId utility, Way way, double bound,
                   absl::FunctionRef<bool(ActionId)> allows) {
  return Builder(causes, secrets, allows).build(utility, way, bound);
}

}  // namespace intrigue
