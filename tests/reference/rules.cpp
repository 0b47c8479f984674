#include "reference/rules.hpp"

#include <algorithm>
#include <compare>
#include <iterator>
#include <map>
#include <utility>

namespace intrigue::reference {
namespace {

/// Triggers that fire this often in one world, or need this many passes, are taken to be endless.
constexpr int most_repeats = 40;

std::vector<CharacterId> characters_of(const Problem& problem) {
  std::vector<CharacterId> result(problem.character_count);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = id_at<CharacterId>(i);
  return result;
}

/// The chain that supplies the beliefs never stated for this one.
Chain fallback(Chain chain) {
  const bool begins_twice = chain.size() >= 2 && chain[0] == chain[1];
  chain.erase(begins_twice ? chain.begin() : chain.end() - 1);
  return chain;
}

using Statements = std::map<Chain, std::map<Fluent, Value>>;

std::vector<Value> stated_values(const Statements& stated, const Chain& chain, const std::vector<Value>& defaults) {
  std::vector<Value> values = chain.empty() ? defaults : stated_values(stated, fallback(chain), defaults);
  if (const auto here = stated.find(chain); here != stated.end()) {
    for (const auto& [fluent, value] : here->second) values[fluent] = value;
  }
  return values;
}

/// A world during an action.
struct Moment {
  World before;
  /// Whether the action is still to be applied here; if not, `before` is also the result.
  bool happens = true;
  /// Belief effects from the worlds around this one, which are set last.
  Writes imposed{};

  friend std::weak_ordering operator<=>(const Moment&, const Moment&) = default;
};

}  // namespace

Rules::Rules(const Problem& problem)
    : problem_(&problem), vocabulary_(problem), characters_(characters_of(problem)), start_(initial_world()) {
  for (std::size_t i = 0; i < problem.actions.size(); ++i) {
    const auto id = id_at<EventId>(i);
    for (const Bindings& arguments : all_arguments(problem, problem.actions[id].parameters)) {
      if (Reader(vocabulary_, start_, arguments).assigns(problem.actions[id].effect))
        actions_.push_back({id, arguments});
    }
  }
  for (const Event& trigger : problem.triggers) {
    for (const Bindings& arguments : all_arguments(problem, trigger.parameters)) {
      if (Reader(vocabulary_, start_, arguments).assigns(trigger.effect)) triggers_.push_back({&trigger, arguments});
    }
  }
  start_ = settle(start_);
}

World Rules::initial_world() const {
  Statements stated;
  // A chain longer than this, and every chain that extends it, reads as its fallback does.
  std::size_t longest = 2;
  const auto world_so_far = [&] {
    return unfold(Chain{}, [&](const Chain& chain) {
      Layer<Chain> layer{stated_values(stated, chain, vocabulary_.defaults())};
      for (const CharacterId who : characters_) {
        Chain deeper = chain;
        deeper.push_back(who);
        layer.beliefs.push_back(deeper.size() > longest ? fallback(deeper) : deeper);
      }
      return layer;
    });
  };
  for (const Expr& statement : problem_->initial) {
    for (const Write& write : Reader(vocabulary_, world_so_far()).writes(statement)) {
      stated[write.chain][write.fluent] = write.value;
      longest = std::max(longest, write.chain.size());
    }
  }
  return world_so_far();
}

bool Rules::is_possible(const World& world, const ActionCall& call) const {
  const Event& action = problem_->actions[call.action];
  const Reader reader(vocabulary_, world, call.arguments);
  return reader.holds(action.precondition) && reader.assigns(action.effect);
}

std::vector<ActionCall> Rules::applicable(const World& world) const {
  std::vector<ActionCall> result;
  std::ranges::copy_if(actions_, std::back_inserter(result),
                       [&](const ActionCall& call) { return is_possible(world, call); });
  return result;
}

std::vector<CharacterId> Rules::consenters(const ActionCall& call) const {
  std::vector<CharacterId> result;
  for (const Expr& consenter : problem_->actions[call.action].consenting) {
    const CharacterId who = as_character(term(consenter, call.arguments));
    if (std::ranges::find(result, who) == result.end()) result.push_back(who);
  }
  return result;
}

World Rules::apply(const World& world, const ActionCall& call) const {
  const Event& action = problem_->actions[call.action];
  const auto observes = [&](const World& where, CharacterId who) {
    Bindings bindings = call.arguments;
    bindings.push_back(Value::entity(id_at<EntityId>(index(who))));
    return Reader(vocabulary_, where, std::move(bindings)).holds(action.observing);
  };
  return unfold(Moment{world}, [&](const Moment& moment) {
    const Reader reader(vocabulary_, moment.before, call.arguments);
    const Writes writes = moment.happens ? followed_by(reader.writes(action.effect), moment.imposed) : Writes{};
    const World after = moment.before.with(writes);
    Layer<Moment> layer{after.values()};
    for (const CharacterId who : characters_) {
      if (moment.happens && observes(moment.before, who)) {
        const World repaired = moment.before.with(reader.repairs(action.precondition, who));
        layer.beliefs.push_back({repaired.believed_by(who), true, inside(writes, who)});
      } else {
        layer.beliefs.push_back({after.believed_by(who), false});
      }
    }
    return layer;
  });
}

std::optional<Writes> Rules::first_firing(const World& world) const {
  for (const Trigger& trigger : triggers_) {
    const Reader reader(vocabulary_, world, trigger.arguments);
    if (reader.holds(trigger.event->precondition)) return reader.writes(trigger.event->effect);
  }
  return std::nullopt;
}

World Rules::pass(const World& world) const {
  return unfold(world, [&](World here) {
    for (int firings = 0; const auto writes = first_firing(here); ++firings) {
      if (firings == most_repeats) throw Broken("endless triggers in one world");
      here = here.with(*writes);
    }
    Layer<World> layer{here.values()};
    for (const CharacterId who : characters_) layer.beliefs.push_back(here.believed_by(who));
    return layer;
  });
}

World Rules::settle(World world) const {
  const auto is_unsettled = [&](const World& node) { return first_firing(node).has_value(); };
  for (int passes = 0; std::ranges::any_of(world.nodes(), is_unsettled); ++passes) {
    if (passes == most_repeats) throw Broken("endless triggers between worlds");
    world = pass(world);
  }
  return world;
}

World Rules::next(const World& world, const ActionCall& call) const { return settle(apply(world, call)); }

Value Rules::ask(const World& world, const Expr& question) const { return Reader(vocabulary_, world).answer(question); }

Value Rules::utility(const World& world, std::optional<CharacterId> who) const {
  const std::optional<Expr>& body = who ? problem_->utilities[*who] : problem_->author_utility;
  const Value value = body ? ask(world, *body) : Value::number(0);
  return value.is_boolean() ? Value::number(value.is_true() ? 1 : 0) : value;
}

}  // namespace intrigue::reference
