#include "ground/reachability.hpp"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "intrigue/ground/question.hpp"

namespace intrigue {
namespace {

/// How many of an event's parameters must be bound before the expression can be read.
std::size_t parameters_needed(const Expr& expr, std::size_t parameter_count) {
  std::size_t needed = expr.op == Op::variable && expr.slot < parameter_count ? expr.slot + 1 : 0;
  for (const Expr& operand : expr.operands) needed = std::max(needed, parameters_needed(operand, parameter_count));
  return needed;
}

std::span<const Value> range_of(const Problem& problem, const Parameter& parameter) {
  return parameter.constant ? std::span<const Value>(&*parameter.constant, 1) : problem.types[parameter.type].members;
}

class Explorer {
 public:
  Explorer(const Problem& problem, InitialState& initial, Allowance& allowance)
      : problem_(problem),
        initial_(initial),
        allowance_(allowance),
        builder_(problem, code_),
        instantiator_(problem, builder_, allowance,
                      [this](const FluentKey& key, MindId mind) { return read(key, mind); }),
        written_(problem.properties.size(), false) {}

  Reachable run(std::span<const PropertyId> host_properties) {
    for (const auto* events : {&problem_.actions, &problem_.triggers}) {
      for (const Event& event : *events) mark_written(event.effect);
    }
    for (const PropertyId property : host_properties) open_to_host({property, {}});
    for (const InitialState::Stated& stated : initial_.stated()) fluent(stated.key);
    list_candidates(problem_.actions, true);
    list_candidates(problem_.triggers, false);

    for (std::uint32_t candidate = 0; candidate < candidates_.size(); ++candidate) wake(candidate);
    for (; !queue_.empty() && allowance_.spend(); queue_.pop_front()) examine(queue_.front());

    for (Candidate& candidate : candidates_) {
      if (candidate.reached) {
        (candidate.schema->is_action ? result_.actions : result_.triggers)
            .push_back({candidate.schema->id, std::move(candidate.arguments)});
      } else if (!allowance_.error()) {
        drop(*candidate.schema, Dropped::Reason::unreachable, candidate.conditions[candidate.met].span,
             candidate.arguments);
      }
    }
    return std::move(result_);
  }

 private:
  struct Schema {
    const Event* event;
    EventId id;
    bool is_action;
    /// The precondition's conjuncts, by the number of parameters that they need.
    std::vector<std::vector<const Expr*>> stages{};
  };
  struct Requirement {
    TermId term;
    Span span;
  };
  struct Candidate {
    const Schema* schema;
    std::vector<Value> arguments;
    std::vector<Requirement> conditions;
    std::size_t met = 0;
    bool reached = false;
    bool queued = false;
    /// Assignments that may give more as the fluents that they read grow.
    std::vector<Assignment> open{};
  };

  void mark_written(const Expr& effect) {
    if (effect.op != Op::assign) {
      for (const Expr& operand : effect.operands) mark_written(operand);
      return;
    }
    const Expr* target = &effect.operands.front();
    while (target->op == Op::believes) target = &target->operands[1];
    written_[index(target->property)] = true;
  }

  void open_to_host(FluentKey key) {
    const Property& property = problem_.properties[key.first];
    allowance_.working_on(property.name, property.span);
    written_[index(key.first)] = true;
    if (key.second.size() < property.parameters.size()) {
      for (const Value argument : range_of(problem_, property.parameters[key.second.size()])) {
        if (!allowance_.spend()) return;
        key.second.push_back(argument);
        open_to_host(key);
        key.second.pop_back();
      }
      return;
    }
    if (result_.fluents.size() >= most_ground_events) {
      return allowance_.refuse_as_too_large(fmt::format("{} fluents that a host may set", most_ground_events));
    }
    ValueSet& values = domain(fluent(key));
    if (property.type == number_type) values.widen();
    if (property.type != boolean_type) values.add(Value::unknown());
    for (const Value member : problem_.types[property.type].members) values.add(member);
  }

  ValueSet& domain(FluentId id) { return result_.fluents[index(id)].values; }

  FluentId fluent(const FluentKey& key) {
    const auto [id, is_new] = ids_.try_emplace(key, id_at<FluentId>(ids_.size()));
    if (is_new) {
      result_.fluents.push_back({key, {}});
      watchers_.emplace_back();
      for (const Value value : initial_.values_of(key)) domain(id->second).add(value);
    }
    return id->second;
  }

  TermId read(const FluentKey& key, MindId mind) {
    if (written_[index(key.first)]) return builder_.read(fluent(key), mind);
    const auto id = ids_.find(key);
    if (id == ids_.end()) return builder_.constant(default_value(problem_, key.first));
    const ValueSet& values = domain(id->second);
    return values.listed.size() == 1 ? builder_.constant(values.listed[0]) : builder_.read(id->second, mind);
  }

  void drop(const Schema& schema, Dropped::Reason reason, Span condition, const std::vector<Value>& arguments) {
    if (schema.is_action && blamed_.emplace(schema.id, reason, condition.begin).second) {
      result_.dropped.push_back({schema.id, reason, condition, arguments});
    }
  }

  void list_candidates(const IdVector<EventId, Event>& events, bool are_actions) {
    for (std::size_t at = 0; at < events.size(); ++at) {
      const Event& event = events[id_at<EventId>(at)];
      Schema& schema = schemas_.emplace_back(Schema{&event, id_at<EventId>(at), are_actions});
      if (!has_assignment(problem_, event.effect)) {
        drop(schema, Dropped::Reason::no_effect, event.span, {});
        continue;
      }
      schema.stages.resize(event.parameters.size() + 1);
      for (const Expr* conjunct : conjuncts_of(event.precondition)) {
        schema.stages[parameters_needed(*conjunct, event.parameters.size())].push_back(conjunct);
      }
      allowance_.working_on(event.name, event.span);
      Candidate partial{&schema, {}, {}};
      bind_next(partial);
    }
  }

  /// Tries each value for the next parameter, giving up on a choice as soon as a conjunct is false.
  void bind_next(Candidate& partial) {
    const Schema& schema = *partial.schema;
    const std::size_t bound = partial.arguments.size();
    for (const Expr* conjunct : schema.stages[bound]) {
      const TermId term = instantiator_.condition(*conjunct);
      if (term == never) return drop(schema, Dropped::Reason::never_true, conjunct->span, partial.arguments);
      if (term != always) partial.conditions.push_back({term, conjunct->span});
    }
    if (bound == schema.event->parameters.size()) {
      if (candidates_.size() == most_ground_events) {
        return allowance_.refuse_as_too_large(fmt::format("{} ground actions and triggers", most_ground_events));
      }
      return candidates_.push_back(partial);
    }
    const std::size_t condition_count = partial.conditions.size();
    for (const Value argument : range_of(problem_, schema.event->parameters[bound])) {
      if (!allowance_.spend()) return;
      instantiator_.bind(bound, argument);
      partial.arguments.push_back(argument);
      bind_next(partial);
      partial.arguments.pop_back();
      partial.conditions.resize(condition_count);
    }
  }

  ValueSet values(TermId id) {
    return possible_values(
        code_, id, [&](FluentId of) { return domain(of); }, [&](TermId condition) { return possible(condition); });
  }

  /// The fluent and value of `f == constant`.
  [[nodiscard]] std::optional<std::pair<FluentId, Value>> as_fact(const Term& term) const {
    if (term.op != TermOp::equal) return {};
    const Term& left = code_[code_.operands(term)[0]];
    const Term& right = code_[code_.operands(term)[1]];
    if (left.op != TermOp::read || right.op != TermOp::constant) return {};
    return std::pair{left.fluent, right.constant()};
  }

  bool possible(TermId id) {
    const Term& term = code_[id];
    const std::span<const TermId> operands = code_.operands(term);
    const auto is_possible = [&](TermId operand) { return possible(operand); };
    if (term.op == TermOp::constant) return id == always;
    if (term.op == TermOp::all) return std::ranges::all_of(operands, is_possible);
    if (term.op == TermOp::any) return std::ranges::any_of(operands, is_possible);
    if (const auto fact = as_fact(term)) {
      const ValueSet& known = domain(fact->first);
      return known.wide || std::binary_search(known.listed.begin(), known.listed.end(), fact->second);
    }
    const ValueSet left = values(operands[0]);
    if (operands.size() == 1) {
      return left.wide || std::ranges::any_of(left.listed, [&](Value value) {
               return test_type(problem_, term.op, value, term.payload);
             });
    }
    const ValueSet right = values(operands[1]);
    return left.wide || right.wide || std::ranges::any_of(left.listed, [&](Value a) {
             return std::ranges::any_of(right.listed, [&](Value b) { return compare(term.op, a, b); });
           });
  }

  void wake(std::uint32_t candidate) {
    if (!std::exchange(candidates_[candidate].queued, true)) queue_.push_back(candidate);
  }

  void watch(std::uint32_t candidate, TermId term) {
    code_.for_each_read(term, [&](const Term& read) {
      std::vector<std::uint32_t>& watchers = watchers_[read.fluent];
      if (watchers.empty() || watchers.back() != candidate) watchers.push_back(candidate);
    });
  }

  void grow(FluentId id, const ValueSet& more) {
    ValueSet& known = domain(id);
    if (known.wide) return;
    bool grew = more.wide;
    if (more.wide) known.widen();
    for (const Value value : more.listed) {
      if (!known.add(value)) continue;
      grew = true;
      if (auto waiting = awaiting_fact_.extract(std::pair{id, value})) {
        for (const std::uint32_t candidate : waiting.mapped()) wake(candidate);
      }
    }
    if (!grew) return;
    for (const std::uint32_t candidate : std::exchange(watchers_[id], {})) wake(candidate);
  }

  void examine(std::uint32_t number) {
    Candidate& candidate = candidates_[number];
    candidate.queued = false;
    for (; candidate.met < candidate.conditions.size(); ++candidate.met) {
      const TermId term = candidate.conditions[candidate.met].term;
      if (possible(term)) continue;
      // A number may turn wide without ever listing the awaited value.
      const auto fact = as_fact(code_[term]);
      return fact && !fact->second.is_number() && !fact->second.is_unknown() ? awaiting_fact_[*fact].push_back(number)
                                                                             : watch(number, term);
    }
    if (!std::exchange(candidate.reached, true)) list_assignments(candidate);
    for (const Assignment& assignment : candidate.open) {
      watch(number, assignment.guard);
      watch(number, assignment.value);
      if (possible(assignment.guard)) grow(assignment.fluent, values(assignment.value));
    }
  }

  void list_assignments(Candidate& candidate) {
    const Event& event = *candidate.schema->event;
    allowance_.working_on(event.name, event.span);
    instantiator_.bind(candidate.arguments);
    for (const WrittenAssignment& write : instantiator_.effect(event.effect)) {
      candidate.open.push_back({.guard = write.guard, .fluent = fluent(write.key), .value = write.value});
    }
    if (candidate.schema->is_action) list_forgettings(candidate, instantiator_.surprise(event.precondition));
  }

  /// A surprise can make a fluent `?` once two minds can differ about it.
  void list_forgettings(Candidate& candidate, TermId tree) {
    const Term term = code_[tree];
    const Terms operands(code_.operands(term).begin(), code_.operands(term).end());
    if (term.op != TermOp::clue) {
      for (const TermId operand : operands) list_forgettings(candidate, operand);
      return;
    }
    for (std::size_t at = 1 + term.payload; at < operands.size(); ++at) {
      const TermId differ = builder_.binary(TermOp::not_equal, operands[at], operands[at]);
      candidate.open.push_back(
          {.guard = differ, .fluent = code_[operands[at]].fluent, .value = builder_.constant(Value::unknown())});
    }
  }

  const Problem& problem_;
  InitialState& initial_;
  Allowance& allowance_;
  Code code_;
  TermBuilder builder_;
  Instantiator instantiator_;
  std::vector<bool> written_;
  absl::flat_hash_map<FluentKey, FluentId> ids_;
  std::deque<Schema> schemas_;
  std::vector<Candidate> candidates_;
  std::deque<std::uint32_t> queue_;
  IdVector<FluentId, std::vector<std::uint32_t>> watchers_;
  absl::flat_hash_map<std::pair<FluentId, Value>, std::vector<std::uint32_t>> awaiting_fact_;
  absl::flat_hash_set<std::tuple<EventId, Dropped::Reason, std::uint32_t>> blamed_;
  Reachable result_;
};

}  // namespace

Reachable explore(const Problem& problem, InitialState& initial, std::span<const PropertyId> host_properties,
                  Allowance& allowance) {
  return Explorer(problem, initial, allowance).run(host_properties);
}

}  // namespace intrigue
