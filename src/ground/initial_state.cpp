#include "ground/initial_state.hpp"

#include <algorithm>

#include "ground/collisions.hpp"
#include "intrigue/ground/evaluate.hpp"

namespace intrigue {

InitialState::InitialState(const Problem& problem, Allowance& allowance)
    : problem_(problem),
      allowance_(allowance),
      builder_(problem, code_),
      instantiator_(problem, builder_, allowance,
                    [this](const FluentKey& key, MindId mind) { return builder_.constant(lookup(key, mind)); }) {
  for (const Expr& statement : problem.initial) run(statement);
}

void InitialState::run(const Expr& statement) {
  static const std::string name = "the initial state";
  allowance_.working_on(name, statement.span);
  std::vector<WrittenAssignment> writes = instantiator_.effect(statement);
  for (const WrittenAssignment& write : writes) {
    // With every fluent known, nothing else fails to fold.
    if (write.guard != always || code_[write.value].op != TermOp::constant) {
      return allowance_.fail(diagnose(Severity::error, problem_.source, write.span, "this divides by zero"));
    }
  }
  for (Diagnostic& collision : find_collisions(problem_, builder_, writes, [] { return name; })) {
    if (collision.severity == Severity::error) return allowance_.fail(std::move(collision));
  }
  // Of colliding assignments, the winner is made last.
  std::ranges::stable_sort(writes, [&](const WrittenAssignment& a, const WrittenAssignment& b) {
    return a.computed != b.computed ? a.computed : code_[b.value].constant() < code_[a.value].constant();
  });
  for (const WrittenAssignment& write : writes) {
    const Value value = code_[write.value].constant();
    if (value == no_value) continue;
    const auto [position, is_new] = positions_.try_emplace(write.key, stated_.size());
    if (is_new) stated_.push_back({write.key, {}});
    auto& values = stated_[position->second].values;
    auto* const earlier = std::ranges::find(values, write.mind, &std::pair<MindId, Value>::first);
    (earlier == values.end() ? values.emplace_back() : *earlier) = {write.mind, value};
  }
}

InitialState::Chain InitialState::chain_of(MindId mind) const {
  Chain chain;
  for (; mind != here; mind = code_.minds[mind].rest) chain.push_back(code_.minds[mind].first);
  return chain;
}

MindId InitialState::mind_of(std::span<const CharacterId> chain) {
  MindId mind = here;
  for (const CharacterId who : chain) mind = builder_.extend(mind, who);
  return mind;
}

bool InitialState::begins_twice(MindId mind) const {
  return code_.minds[code_.minds[mind].rest].first == code_.minds[mind].first;
}

MindId InitialState::fallback(MindId mind) {
  const Mind whole = code_.minds[mind];
  if (begins_twice(mind)) return whole.rest;
  if (!fallbacks_.contains(mind))
    fallbacks_[mind] = mind_of(std::span<const CharacterId>(chain_of(mind)).first(whole.depth - 1));
  return fallbacks_[mind];
}

Value InitialState::lookup(const FluentKey& key, MindId mind) {
  if (const auto position = positions_.find(key); position != positions_.end()) {
    const auto& values = stated_[position->second].values;
    for (;; mind = fallback(mind)) {
      const auto* const found = std::ranges::find(values, mind, &std::pair<MindId, Value>::first);
      if (found != values.end()) return found->second;
      if (mind == here) break;
    }
  }
  return default_value(problem_, key.first);
}

Arguments InitialState::values_of(const FluentKey& key) {
  Arguments values{lookup(key, here)};
  if (const auto position = positions_.find(key); position != positions_.end()) {
    for (const auto& [mind, value] : stated_[position->second].values) values.push_back(value);
  }
  return values;
}

// The graph has a world for each prefix of a stated chain. Any other chain that begins A, A is the same world as the
// chain with one A fewer, and in all the rest everyone agrees with the chain's longest stated prefix.
BeliefGraph InitialState::graph(const GroundProblem& ground) {
  absl::flat_hash_map<MindId, std::uint32_t> worlds{{here, 0}};
  std::vector<MindId> prefixes{here};
  std::vector<std::pair<FluentId, const FluentKey*>> disputed;
  for (const Stated& stated : stated_) {
    const auto id = ground.fluent_ids.find(stated.key);
    if (id == ground.fluent_ids.end()) continue;
    if (stated.values.size() > 1 || stated.values[0].first != here) disputed.emplace_back(id->second, &stated.key);
    for (const auto& [mind, value] : stated.values) {
      MindId prefix = here;
      for (const CharacterId who : chain_of(mind)) {
        prefix = builder_.extend(prefix, who);
        if (worlds.try_emplace(prefix, prefixes.size()).second) prefixes.push_back(prefix);
      }
    }
  }

  std::vector<Word> real(ground.word_count);
  for (const Fluent& fluent : ground.fluents) fluent.slot.set(real.data(), fluent.encode(lookup(fluent.key, here)));
  const auto count = static_cast<std::uint32_t>(prefixes.size());
  BeliefGraph graph;
  graph.values.assign(std::size_t{2} * count, real);
  for (std::uint32_t world = 0; world < 2 * count; ++world) {
    graph.beliefs.emplace_back(problem_.character_count, world < count ? count + world : world);
  }
  for (std::uint32_t world = 0; world < count && allowance_.spend(); ++world) {
    for (const auto& [id, key] : disputed) {
      const Fluent& fluent = ground.fluents[id];
      fluent.slot.set(graph.values[world].data(), fluent.encode(lookup(*key, prefixes[world])));
    }
    graph.values[count + world] = graph.values[world];
  }
  for (std::uint32_t world = 0; world < count; ++world) {
    for (std::uint32_t who = 0; who < problem_.character_count; ++who) {
      MindId mind = builder_.extend(prefixes[world], id_at<CharacterId>(who));
      bool all_agree = false;
      for (; !worlds.contains(mind); mind = fallback(mind)) all_agree = all_agree || !begins_twice(mind);
      graph.beliefs[world][id_at<CharacterId>(who)] = worlds[mind] + (all_agree ? count : 0);
    }
  }
  return graph;
}

}  // namespace intrigue
