// belief/worlds.hpp: moments of a story as event nodes, whose beliefs are worked out on demand.
//
// After Farrell (2018): a world is `(parent, event)`, and what a character believes there is another such node, the
// history as that mind saw it. We add `merge`, which gives equal situations one id.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <memory>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "intrigue/belief/model.hpp"
#include "intrigue/belief/valuations.hpp"

namespace intrigue {

class StateGraph;

/// How much of a world a search will look at.
struct View {
  /// How many levels of other people's beliefs.
  std::uint32_t levels = 0;
  /// Whose plans are being made. A planner never asks for their own reasons, so their own beliefs are left out.
  CharacterId owner = nobody;
};

/// A value that the host gives to a fluent, in the world itself or in a chain of minds, outermost first.
struct Setting {
  std::vector<CharacterId> mind;
  FluentId fluent;
  Value value;
};

class Worlds {
 public:
  /// Starts from the problem's initial state, or from `start`. The problem must outlive this.
  Worlds(const GroundProblem& problem, BeliefModel model, const BeliefGraph* start = nullptr);
  Worlds(const Worlds&) = delete;
  Worlds& operator=(const Worlds&) = delete;
  ~Worlds();

  [[nodiscard]] const GroundProblem& problem() const { return problem_; }
  [[nodiscard]] WorldId start() const { return start_; }
  Valuations& valuations() { return valuations_; }

  /// Any belief graph as a world to go on from, with its triggers settled.
  WorldId adopt(const BeliefGraph& graph);
  /// A graph that is the same as `world` within `view`. Worlds that merge give equal graphs.
  BeliefGraph snapshot(WorldId world, View view);

  /// The state in which everyone is right, at every depth.
  WorldId consensus(ValuesId values);

  /// The world after `action` and its triggers. Where information flows inward this is O(1): no belief is touched.
  WorldId next(WorldId world, ActionId action);

  /// The world after a setting, which nobody observes, and its triggers.
  WorldId edited(WorldId world, const Setting& setting);

  /// The world that `who` believes in.
  WorldId belief(WorldId world, CharacterId who) {
    const WorldId known = known_belief(world, who);
    return known != no_world ? known : work_out_belief(world, who);
  }
  WorldId belief(WorldId world, const Code& code, MindId mind) {
    for (; mind != here; mind = code.minds[mind].rest) world = belief(world, code.minds[mind].first);
    return world;
  }

  [[nodiscard]] ValuesId values(WorldId world) const { return nodes_[world].values; }
  ValuesId values_after(WorldId world, ActionId action) {
    return problem_.flows_inward ? valuations_.after(values(world), action) : values(next(world, action));
  }

  /// One id for all worlds that the model can tell are the same within `view`. Under `history` that is the world's
  /// *signature*, itself a world, cut off below the view: nothing deeper may be read from it or from what follows it.
  WorldId merge(WorldId world, View view) {
    if (model_ == BeliefModel::plain_history) return world;
    return whole_ ? state_of(world) : signature(world, view.levels + problem_.read_depth, view.owner);
  }

  /// `merge(next(world, action), view)`. Where values alone decide that, no event node is made.
  WorldId successor(WorldId world, ActionId action, View view) {
    if (model_ == BeliefModel::history && !whole_ && view.levels + problem_.read_depth == 0) {
      return consensus(valuations_.after(values(world), action));
    }
    return merge(next(world, action), view);
  }

  struct Frames {
    Worlds* worlds;
    const Code* code;
    WorldId world;
    const Word* operator()(MindId mind) const {
      return worlds->valuations_[worlds->values(worlds->belief(world, *code, mind))];
    }
  };
  Evaluator<Frames> reader(WorldId world, const Code& code) {
    return valuations_.reader(code, valuations_[values(world)], Frames{this, &code, world});
  }
  Evaluator<Frames> reader(WorldId world) { return reader(world, problem_.code); }

  bool possible(WorldId world, ActionId action) { return reader(world).holds(problem_.actions[action].precondition); }
  /// NaN when it is `?`, so that it is neither above nor below any other.
  double utility(WorldId world, CharacterId who) { return reader(world).value(problem_.utility(who)).as_number(); }

  /// Appends the actions that can happen, in order.
  template <class List>
  void list_possible(WorldId world, List& out) {
    const auto read = reader(world);
    const auto first = static_cast<std::ptrdiff_t>(out.size());
    problem_.action_index.for_each_candidate(valuations_[values(world)], read, [&](std::uint32_t number) {
      if (read.holds(problem_.actions[id_at<ActionId>(number)].precondition)) out.push_back(id_at<ActionId>(number));
    });
    std::sort(out.begin() + first, out.end());
  }

  [[nodiscard]] bool faulted() const { return valuations_.faulted(); }
  [[nodiscard]] Diagnostic fault() const { return valuations_.fault(); }
  /// Nodes of every kind, real and believed.
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  /// The same, but under `state_graph` only the states, and not the events that they are worked out from.
  [[nodiscard]] std::size_t model_size() const { return model_ == BeliefModel::state_graph ? state_count_ : size(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  friend class StateGraph;

  /// How a node comes from its base, once the action and then the edits have been applied.
  enum class Kind : std::uint8_t {
    raw,     ///< No trigger has fired.
    pass,    ///< One pass of triggers, run separately for each mind.
    settle,  ///< Such passes, until no trigger applies.
    sweep,   ///< One pass of all triggers together; the edits are what they did here.
    given,   ///< No base: a node of an adopted graph.
    state,   ///< No base, and no other state is the same in all minds.
  };
  struct Recipe {
    WorldId base = no_world;
    ActionId action = no_action;
    EditsId edits = no_edits;
    Kind kind = Kind::raw;

    friend bool operator==(const Recipe&, const Recipe&) = default;
    template <class Hash>
    friend Hash AbslHashValue(Hash hash, const Recipe& recipe) {  // NOLINT(readability-identifier-naming)
      return Hash::combine(std::move(hash), std::uint64_t{index(recipe.base)} << 32U | index(recipe.action),
                           std::uint64_t{index(recipe.edits)} << 8U | static_cast<std::uint8_t>(recipe.kind));
    }
  };
  /// A node that has not been stored yet. `raw` is its values before any trigger.
  struct Draft {
    Recipe recipe;
    ValuesId raw;
    ValuesId values;
  };
  static constexpr std::uint32_t unset = UINT32_MAX;
  /// The `first_belief` of a consensus: everyone believes in the node itself.
  static constexpr std::uint32_t itself = UINT32_MAX - 1;
  struct Node : Draft {
    std::uint32_t first_belief = unset;
    /// The first merge that was asked for; any other is in `merges_`.
    std::uint32_t merged_view = unset;
    WorldId merged = no_world;
  };

  [[nodiscard]] WorldId known_belief(WorldId world, CharacterId who) const {
    const std::uint32_t first = nodes_[world].first_belief;
    if (first < itself) return beliefs_[first + index(who)];
    return first == itself ? world : no_world;
  }
  void set_belief(WorldId world, CharacterId who, WorldId believed);
  WorldId happen(const Recipe& recipe);
  WorldId work_out_belief(WorldId world, CharacterId who);
  Draft draft_belief(WorldId world, CharacterId who);
  Draft run_triggers(const Draft& outer, CharacterId who, Recipe recipe);
  WorldId repair(WorldId world, const Action& action, CharacterId who, WorldId believed);
  ValuesId raw_values(const Recipe& recipe);
  WorldId store(Draft draft);
  WorldId add(const Draft& draft) { return nodes_.add({draft}); }
  WorldId raw(WorldId base, ActionId action, EditsId edits);
  WorldId sweep(WorldId world);
  WordBuffer trigger_frames(WorldId world);

  [[nodiscard]] WorldId known_merge(WorldId world, std::uint32_t view) const;
  void set_merge(WorldId world, std::uint32_t view, WorldId merged);
  /// Whether everyone believes in the node itself, as after a public event in a consensus. If so, marks it.
  bool turns_out_consensus(WorldId world);
  WorldId signature(WorldId world, std::uint32_t depth, CharacterId owner);
  WorldId state_of(WorldId world);
  /// `shape` is a `ValuesId`, then the state that each character believes in.
  WorldId state_with(std::span<const std::uint32_t> shape);

  const GroundProblem& problem_;
  BeliefModel model_;
  /// Whether worlds are worked out and compared in all minds at once.
  bool whole_;
  Valuations valuations_;
  IdVector<WorldId, Node> nodes_;
  std::vector<WorldId> beliefs_;
  absl::flat_hash_map<Recipe, WorldId> made_;

  enum class ShapeId : std::uint32_t {};
  Interner<ShapeId, std::uint32_t> shapes_;
  IdVector<ShapeId, WorldId> states_;
  IdVector<ValuesId, WorldId> consensus_;
  std::size_t state_count_ = 0;
  absl::flat_hash_map<std::pair<WorldId, std::uint32_t>, WorldId> merges_;
  std::unique_ptr<StateGraph> state_graph_;
  WorldId start_ = no_world;
};

}  // namespace intrigue
