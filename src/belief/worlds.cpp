// belief/worlds.cpp: what an event does to a world and to every mind in it.
#include "intrigue/belief/worlds.hpp"

#include "belief/state_graph.hpp"

namespace intrigue {

Worlds::Worlds(const GroundProblem& problem, BeliefModel model, const BeliefGraph* start)
    : problem_(problem),
      model_(model),
      whole_(model == BeliefModel::state_graph || !problem.flows_inward),
      valuations_(problem),
      state_graph_(std::make_unique<StateGraph>(*this)) {
  start_ = adopt(start != nullptr ? *start : problem.initial);
}

Worlds::~Worlds() = default;

WorldId Worlds::adopt(const BeliefGraph& graph) {
  const std::size_t first = nodes_.size();
  for (std::size_t at = 0; at < graph.values.size(); ++at) {
    const ValuesId values = valuations_.intern(graph.values[at]);
    const WorldId world = add({{.kind = Kind::given}, values, values});
    for (std::uint32_t who = 0; who < problem_.character_count(); ++who) {
      set_belief(world, id_at<CharacterId>(who), id_at<WorldId>(first + graph.beliefs[at][id_at<CharacterId>(who)]));
    }
  }
  return state_graph_->settle(id_at<WorldId>(first));
}

BeliefGraph Worlds::snapshot(WorldId world, View view) {
  std::vector<WorldId> found{whole_ ? state_of(world)
                                    : signature(world, view.levels + problem_.read_depth, view.owner)};
  absl::flat_hash_map<WorldId, std::uint32_t> numbers{{found[0], 0}};
  BeliefGraph graph;
  for (std::size_t at = 0; at < found.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows.
    const Word* const words = valuations_[values(found[at])];
    graph.values.emplace_back(words, words + problem_.word_count);
    IdVector<CharacterId, std::uint32_t>& edges = graph.beliefs.emplace_back();
    for (std::uint32_t who = 0; who < problem_.character_count(); ++who) {
      const auto [known, is_new] = numbers.try_emplace(belief(found[at], id_at<CharacterId>(who)), found.size());
      if (is_new) found.push_back(known->first);
      edges.push_back(known->second);
    }
  }
  return graph;
}

WorldId Worlds::next(WorldId world, ActionId action) {
  return happen(
      {whole_ && model_ != BeliefModel::plain_history ? state_of(world) : world, action, no_edits, Kind::settle});
}

WorldId Worlds::edited(WorldId world, const Setting& setting) {
  Edits& edits = valuations_.edits();
  const Edit edit{problem_.fluents[setting.fluent].encode(setting.value), setting.fluent, nobody,
                  edits.chain(setting.mind)};
  return happen({whole_ ? state_of(world) : world, no_action, edits.intern({edit}), Kind::settle});
}

WorldId Worlds::happen(const Recipe& recipe) {
  if (const auto known = made_.find(recipe); known != made_.end()) return known->second;
  if (problem_.flows_inward) {
    const ValuesId before_triggers = raw_values(recipe);
    return store({recipe, before_triggers, valuations_.settled(before_triggers, values(recipe.base))});
  }
  // The node keeps its own identity, and takes its values and beliefs from the whole state.
  const WorldId state = state_graph_->settle(raw(state_of(recipe.base), recipe.action, recipe.edits));
  const WorldId node = store({recipe, values(state), values(state)});
  for (std::uint32_t who = 0; who < problem_.character_count(); ++who) {
    set_belief(node, id_at<CharacterId>(who), belief(state, id_at<CharacterId>(who)));
  }
  set_merge(node, StateGraph::whole_view, state);
  return node;
}

WorldId Worlds::state_of(WorldId world) { return state_graph_->state_of(world); }

void Worlds::set_belief(WorldId world, CharacterId who, WorldId believed) {
  if (nodes_[world].first_belief == unset) {
    nodes_[world].first_belief = static_cast<std::uint32_t>(beliefs_.size());
    beliefs_.resize(beliefs_.size() + problem_.character_count(), no_world);
  }
  beliefs_[nodes_[world].first_belief + index(who)] = believed;
}

// Goes back to the last moment at which this mind is known and works forward, so the stack stays shallow.
WorldId Worlds::work_out_belief(WorldId world, CharacterId who) {
  absl::InlinedVector<WorldId, 8> unknown;
  for (WorldId at = world; known_belief(at, who) == no_world; at = nodes_[at].recipe.base) unknown.push_back(at);
  for (; !unknown.empty(); unknown.pop_back()) {
    const WorldId at = unknown.back();
    const Draft draft = draft_belief(at, who);
    const Recipe& recipe = draft.recipe;
    set_belief(at, who, recipe.kind == Kind::sweep ? sweep(raw(recipe.base, no_action, recipe.edits)) : store(draft));
  }
  return known_belief(world, who);
}

Worlds::Draft Worlds::draft_belief(WorldId world, CharacterId who) {
  const Draft outer = nodes_[world];
  const WorldId before = outer.recipe.base;
  Recipe recipe{.base = belief(before, who), .kind = outer.recipe.kind};
  if (outer.recipe.action != no_action) {
    const Action& action = problem_.actions[outer.recipe.action];
    const auto read = reader(before);
    if (read.holds(problem_.observing(action, who))) {
      recipe.base = repair(before, action, who, recipe.base);
      recipe.action = outer.recipe.action;
    }
    if (!action.belief_effects.empty()) {
      EditList told;
      read.for_each_write(action.belief_effects, [&](MindId mind, FluentId fluent, Word code) {
        pass_inward(problem_.code, {code, fluent, nobody, mind}, who, told);
      });
      recipe.edits = valuations_.edits().intern(std::move(told));
    }
  }
  if (outer.recipe.edits != no_edits) {
    recipe.edits = valuations_.edits().then(recipe.edits, valuations_.edits().inward(outer.recipe.edits, who));
  }
  if (recipe.kind == Kind::pass || recipe.kind == Kind::settle) return run_triggers(outer, who, recipe);
  const ValuesId values = raw_values(recipe);
  return {recipe, values, values};
}

Worlds::Draft Worlds::run_triggers(const Draft& outer, CharacterId who, Recipe recipe) {
  // Most minds are right about most things, and then the action has the same result in them.
  const bool agrees = problem_.read_depth == 0 && recipe.action == outer.recipe.action && recipe.edits == no_edits &&
                      outer.recipe.edits == no_edits && values(recipe.base) == values(outer.recipe.base);
  Valuations::Noticed noticed = valuations_.notice(outer.raw, who, agrees ? outer.raw : raw_values(recipe));
  for (std::size_t passes = 1;; ++passes) {
    recipe.edits = valuations_.edits().then(recipe.edits, noticed.edits);
    Draft draft{recipe, noticed.believed, valuations_.settled(noticed.believed, values(recipe.base))};
    // The world's triggers can apply again only if this mind's own triggers have changed something.
    if (recipe.kind == Kind::pass || draft.values == draft.raw || faulted()) return draft;
    noticed = valuations_.notice(outer.values, who, draft.values);
    if (noticed.edits == no_edits) return draft;
    if (passes == most_passes) valuations_.blame_recent_triggers();
    draft.recipe.kind = Kind::pass;
    recipe = {.base = store(draft), .kind = Kind::settle};
  }
}

WorldId Worlds::repair(WorldId world, const Action& action, CharacterId who, WorldId believed) {
  const Code& code = problem_.code;
  if (values(believed) == values(world) && code[action.surprise].depth == 0) return believed;
  // Reading the beliefs inside a mind that has a history would go one mind deeper for each step back.
  const Recipe made_from = nodes_[believed].recipe;
  const bool has_history = nodes_[made_from.kind == Kind::raw ? made_from.base : believed].recipe.kind < Kind::given;
  const bool defer = code[action.surprise].depth > 0 && problem_.flows_inward && has_history;
  const auto imagined = reader(believed);
  if (!defer && imagined.holds(action.precondition)) return believed;

  const auto real = reader(world);
  EditList forgotten;
  EditList learnt;
  const auto visit = [&](const auto& self, TermId id) -> void {
    if (!real.holds(id)) return;
    const Term& term = code[id];
    const std::span<const TermId> operands = code.operands(term);
    if (term.op != TermOp::clue) {
      for (const TermId operand : operands) self(self, operand);
      return;
    }
    const bool later = defer && term.depth > 0;
    if (!later && imagined.holds(id)) return;
    for (std::size_t at = 1; at < operands.size(); ++at) {
      const Term& read = code[operands[at]];
      if (!later && imagined.code_of(read) == real.code_of(read)) continue;
      const bool learns = at <= term.payload;
      (learns ? learnt : forgotten)
          .push_back({learns ? real.code_of(read) : problem_.fluents[read.fluent].encode(Value::unknown()), read.fluent,
                      who, read.mind, later ? id : never, later ? believed : no_world});
    }
  };
  visit(visit, action.surprise);
  forgotten.insert(forgotten.end(), learnt.begin(), learnt.end());
  if (code[action.surprise].depth > 0) {
    std::ranges::stable_sort(forgotten, {}, [&](const Edit& edit) { return code.minds[edit.rest].depth; });
  }
  return raw(believed, no_action, valuations_.edits().intern(std::move(forgotten)));
}

ValuesId Worlds::raw_values(const Recipe& recipe) {
  if (recipe.action == no_action && recipe.edits == no_edits) return values(recipe.base);
  WordBuffer words = valuations_.copy(values(recipe.base));
  if (recipe.action != no_action) reader(recipe.base).apply(problem_.actions[recipe.action], words.data());
  for (const Edit& edit : valuations_.edits()[recipe.edits]) {
    if (edit.arrived() && (edit.unless == never || !reader(edit.witness).holds(edit.unless))) {
      problem_.fluents[edit.fluent].slot.set(words.data(), edit.code);
    }
  }
  return valuations_.intern(words);
}

WorldId Worlds::store(Draft draft) {
  Recipe& recipe = draft.recipe;
  if (recipe.action == no_action) {
    const Recipe& under = nodes_[recipe.base].recipe;
    const bool is_settled = under.kind == Kind::settle || (under.kind == Kind::state && recipe.kind == Kind::settle);
    if (recipe.edits == no_edits && (recipe.kind == Kind::raw || is_settled)) return recipe.base;
    // Edits upon edits become one list, so that only finitely many nodes lie inside any world.
    if (under.kind == Kind::raw) {
      recipe = {under.base, under.action, valuations_.edits().then(under.edits, recipe.edits), recipe.kind};
    }
  }
  const auto [known, is_new] = made_.try_emplace(recipe);
  if (is_new) known->second = add(draft);
  return known->second;
}

WorldId Worlds::raw(WorldId base, ActionId action, EditsId edits) {
  const Recipe recipe{base, action, edits, Kind::raw};
  const ValuesId values = raw_values(recipe);
  return store({recipe, values, values});
}

WordBuffer Worlds::trigger_frames(WorldId world) {
  WordBuffer frames;
  for (const MindId mind : problem_.all_triggers.minds) {
    const Word* const words = valuations_[values(belief(world, problem_.code, mind))];
    frames.insert(frames.end(), words, words + problem_.word_count);
  }
  return frames;
}

WorldId Worlds::sweep(WorldId world) {
  if (state_graph_->known_settled(world)) return world;
  const Recipe key{.base = world, .kind = Kind::sweep};
  if (const auto known = made_.find(key); known != made_.end()) return known->second;
  WordBuffer frames = trigger_frames(world);
  const EditsId edits = valuations_.edits().intern(valuations_.fire(problem_.all_triggers, frames));
  const ValuesId values = valuations_.intern(std::span(frames).first(problem_.word_count));
  return made_[key] = add({{world, no_action, edits, Kind::sweep}, values, values});
}

std::size_t Worlds::bytes() const {
  return valuations_.bytes() + bytes_of(nodes_) + bytes_of(beliefs_) + bytes_of(made_) + shapes_.bytes() +
         bytes_of(states_) + bytes_of(consensus_) + bytes_of(merges_) + state_graph_->bytes();
}

}  // namespace intrigue
