#include "intrigue/ground/ground.hpp"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <bit>

#include "ground/collisions.hpp"
#include "ground/event_index.hpp"
#include "ground/indexing.hpp"
#include "ground/reachability.hpp"
#include "ground/resolve.hpp"

namespace intrigue {
namespace {

/// Keeps the fluents that can take more than one value, and packs them into words.
void lay_out(GroundProblem& ground, std::vector<Reachable::Range>& ranges) {
  constexpr std::uint32_t word_bits = 64;
  std::uint32_t open_word = 0;
  std::uint32_t used = 0;
  for (Reachable::Range& range : ranges) {
    const auto& listed = range.values.listed;
    if (listed.size() == 1) {
      ground.static_values.emplace(std::move(range.key), listed[0]);
      continue;
    }
    Slot slot{.mask = ~Word{0}};
    if (range.values.wide) {
      slot.word = ground.word_count++;
    } else {
      const auto width = static_cast<std::uint32_t>(std::bit_width(listed.size() - 1));
      if (used + width > word_bits) {
        open_word = ground.word_count++;
        used = 0;
      }
      slot = {(Word{1} << width) - 1, open_word, std::exchange(used, used + width)};
    }
    ground.fluent_ids.emplace(range.key, ground.fluents.add({range.key, {listed.begin(), listed.end()}, slot}));
  }
}

void add_arguments_read(const Expr& expr, std::span<const Value> arguments, Arguments& out) {
  if (expr.op == Op::variable && expr.slot < arguments.size()) out.push_back(arguments[expr.slot]);
  for (const Expr& operand : expr.operands) add_arguments_read(operand, arguments, out);
}

/// Builds the ground events, now that every fluent is known.
class Compiler {
 public:
  Compiler(GroundProblem& ground, Allowance& allowance)
      : ground_(ground),
        allowance_(allowance),
        builder_(ground.problem, ground.code, &ground.fluents),
        instantiator_(ground.problem, builder_, allowance,
                      [this](const FluentKey& key, MindId mind) { return resolve(ground_, builder_, key, mind); }) {}

  std::vector<Diagnostic> run(const Reachable& reachable) {
    const Problem& problem = ground_.problem;
    ground_.actions.reserve(reachable.actions.size());
    for (const Reachable::Call& call : reachable.actions) {
      Action action;
      if (!compile(problem.actions[call.declaration], call, action)) continue;
      compile_witnesses(problem.actions[call.declaration], action);
      ground_.actions.add(std::move(action));
    }
    ground_.triggers.reserve(reachable.triggers.size());
    for (const Reachable::Call& call : reachable.triggers) {
      GroundEvent trigger;
      if (compile(problem.triggers[call.declaration], call, trigger)) ground_.triggers.add(std::move(trigger));
    }
    ground_.author_utility = utility(problem.author_utility);
    for (const std::optional<Expr>& expr : problem.utilities) ground_.utilities.add(utility(expr));
    for (const std::vector<Desire>& desires : problem.desires) {
      std::vector<TermId>& conditions = ground_.desires.emplace_back();
      for (const Desire& desire : desires) conditions.push_back(instantiator_.answer(desire.condition));
    }
    return std::move(diagnostics_);
  }

 private:
  TermId utility(const std::optional<Expr>& expr) {
    static const std::string name = "utility";
    if (expr) allowance_.working_on(name, expr->span);
    return instantiator_.utility(expr);
  }

  /// False if the bits are already taken.
  bool pack(absl::InlinedVector<Bits, 1>& packed, FluentId fluent, Word code) const {
    const Slot& slot = ground_.fluents[fluent].slot;
    auto* part = std::ranges::find(packed, slot.word, &Bits::word);
    if (part == packed.end()) part = &packed.emplace_back(Bits{.word = slot.word});
    if ((part->mask & (slot.mask << slot.shift)) != 0) return false;
    part->mask |= slot.mask << slot.shift;
    part->bits |= code << slot.shift;
    return true;
  }

  Condition condition(const Expr& expr) {
    Condition result{.whole = instantiator_.condition(expr)};
    Terms rest;
    for (const TermId conjunct : ground_.code.conjuncts(result.whole)) {
      const auto fact = single_fact(ground_, conjunct);
      if (!fact || !pack(result.packed, fact->first, fact->second)) rest.push_back(conjunct);
    }
    result.rest = builder_.junction(TermOp::all, rest);
    return result;
  }

  /// False if the event turns out never to apply.
  bool compile(const Event& event, const Reachable::Call& call, GroundEvent& out) {
    if (allowance_.error()) return false;
    allowance_.working_on(event.name, event.span);
    instantiator_.bind(call.arguments);
    out.precondition = condition(event.precondition);
    if (out.precondition.whole == never) return false;
    out.declaration = call.declaration;
    out.arguments = call.arguments;

    std::vector<WrittenAssignment> writes = instantiator_.effect(event.effect);
    if (writes.size() > 1) {
      const auto name = [&] { return call_to_string(ground_.problem, event.name, call.arguments); };
      for (Diagnostic& found : find_collisions(ground_.problem, builder_, writes, name, out.precondition.whole)) {
        if (reported_.emplace(&event, found.severity).second) diagnostics_.push_back(std::move(found));
      }
    }
    for (const WrittenAssignment& write : writes) {
      if (const auto id = ground_.fluent_ids.find(write.key); id != ground_.fluent_ids.end()) {
        out.assignments.push_back({write.guard, write.mind, id->second, write.value, write.computed});
      }
    }
    sort_effects(out);
    return true;
  }

  void sort_effects(GroundEvent& event) const {
    const std::vector<Assignment>& all = event.assignments;
    for (std::size_t at = 0; at < all.size(); ++at) {
      const Assignment& write = all[at];
      const auto collides = [&](std::size_t other) {
        return other < all.size() && all[other].mind == here && all[other].fluent == write.fluent;
      };
      const Term& value = ground_.code[write.value];
      if (write.mind != here) {
        event.belief_effects.push_back(write);
      } else if (write.guard == always && value.op == TermOp::constant && value.constant() != no_value &&
                 !collides(at - 1) && !collides(at + 1)) {
        pack(event.patch, write.fluent, ground_.fluents[write.fluent].encode(value.constant()));
      } else {
        event.effects.push_back(write);
      }
    }
  }

  void compile_witnesses(const Event& event, Action& action) {
    action.surprise = instantiator_.surprise(event.precondition);
    for (const Expr& expr : event.consenting) {
      const auto who = id_at<CharacterId>(index(instantiator_.bound(expr).as_entity()));
      if (std::ranges::find(action.consenting, who) == action.consenting.end()) action.consenting.push_back(who);
    }
    action.audience = audience(event, action.arguments);
  }

  AudienceId audience(const Event& event, std::span<const Value> arguments) {
    std::pair<const Event*, Arguments> key{&event, {}};
    add_arguments_read(event.observing, arguments, key.second);
    const auto [known, is_new] = audience_ids_.try_emplace(std::move(key), id_at<AudienceId>(ground_.audiences.size()));
    if (is_new) {
      IdVector<CharacterId, Condition>& observing = ground_.audiences.emplace_back();
      observing.reserve(ground_.character_count());
      for (std::uint32_t who = 0; who < ground_.character_count(); ++who) {
        instantiator_.bind(arguments.size(), Value::entity(id_at<EntityId>(who)));
        observing.add(condition(event.observing));
      }
    }
    return known->second;
  }

  GroundProblem& ground_;
  Allowance& allowance_;
  TermBuilder builder_;
  Instantiator instantiator_;
  std::vector<Diagnostic> diagnostics_;
  absl::flat_hash_set<std::pair<const Event*, Severity>> reported_;
  absl::flat_hash_map<std::pair<const Event*, Arguments>, AudienceId> audience_ids_;
};

}  // namespace

Result<GroundProblemPtr> ground(Problem problem, const GroundOptions& options) {
  const auto result = std::make_shared<GroundProblem>();
  result->problem = std::move(problem);
  Allowance allowance(result->problem.source, options.should_stop);
  InitialState initial(result->problem, allowance);
  Reachable reachable = explore(result->problem, initial, options.host_properties, allowance);
  if (const auto& error = allowance.error()) return *error;

  lay_out(*result, reachable.fluents);
  result->dropped = std::move(reachable.dropped);
  result->initial = initial.graph(*result);
  std::vector<Diagnostic> diagnostics = Compiler(*result, allowance).run(reachable);
  if (const auto& error = allowance.error()) return *error;
  if (std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) > 0) return diagnostics;
  index_events(*result);
  return {result, std::move(diagnostics)};
}

const Problem& declared(const GroundProblem& problem) { return problem.problem; }

GroundSize size_of(const GroundProblem& problem) {
  return {problem.fluents.size(), problem.actions.size(), problem.triggers.size()};
}

}  // namespace intrigue
