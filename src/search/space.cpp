// Sequences are counted over merged nodes. Once a step is unexplained, only what is possible matters to the rest of the
// sequence, so its nodes are merged in the narrowest view.
#include "intrigue/search/space.hpp"

#include <fmt/core.h>

#include <boost/multiprecision/cpp_int.hpp>

#include "intrigue/search/workshop.hpp"
#include "search/ladder.hpp"

namespace intrigue {
namespace {

using Count = boost::multiprecision::cpp_int;

class Surveyor {
 public:
  Surveyor(const GroundProblem& problem, const SpaceOptions& options)
      : shop_(problem, options.search),
        options_(options),
        limits_(ladder(shop_).front()),
        horizon_(shop_.horizon(limits_)),
        deep_{options.explain ? horizon_.reach + 1 : 0},
        shallow_(options.keep_graph ? deep_ : View{}) {
    shop_.more_bytes = [this] {
      return bytes_of(nodes_) + bytes_of(node_of_) + bytes_of(committed_) + bytes_of(edges_) + bytes_of(layer_) +
             bytes_of(next_layer_) + count_bytes_;
    };
    limits_.author = no_limit;
  }

  Space run() && {
    Meter& meter = shop_.meter;
    meter.begin_slice({});
    if (!shop_.fault()) survey();
    space_.error = shop_.fault();
    if (space_.error) space_.depths.clear();
    if (!space_.depths.empty() && options_.keep_graph) draw();
    space_.shortfall = meter.shortfall();
    space_.limits = limits_;
    space_.goal = shop_.goal;
    meter.end_slice();
    space_.stats = meter.stats();
    return std::move(space_);
  }

 private:
  enum class NodeId : std::uint32_t {};
  static constexpr NodeId no_node{UINT32_MAX};
  static constexpr std::size_t unlisted = SIZE_MAX;

  struct Node {
    WorldId world;
    IntentionsId intentions;
    std::uint32_t depth;
    std::size_t first_edge = unlisted;
    /// Its place in the layer that it last joined.
    std::uint32_t place = 0;
  };
  /// One for each of the node's moves. Each part is worked out when first needed.
  struct Edge {
    NodeId shallow = no_node;
    NodeId deep = no_node;
    Answer explained = Answer::unknown;
  };
  /// The sequences of one length that end at one node.
  struct Tally {
    NodeId node;
    Count explained{};
    Count unexplained{};
  };

  void survey() {
    Tally& start = tally(node({shop_.worlds.merge(shop_.worlds.start(), deep_)}));
    (options_.explain ? start.explained : start.unexplained) = 1;
    while (true) {
      layer_.swap(next_layer_);
      next_layer_.clear();
      sum_up();
      if (depth_++ == options_.depth) return;
      for (const Tally& from : layer_) {
        extend(from);
        if (shop_.meter.halted()) return;
      }
    }
  }

  NodeId node(Moment moment) {
    const auto [world, intentions] = moment;
    if (index(world) >= node_of_.size()) node_of_.resize(shop_.worlds.size() + 64, no_node);
    NodeId& id = intentions == everyone_free
                     ? node_of_[world]
                     : committed_.try_emplace(std::pair{world, intentions}, no_node).first->second;
    if (id == no_node) id = nodes_.add({world, intentions, depth_});
    return id;
  }

  Tally& tally(NodeId id) {
    std::uint32_t& place = nodes_[id].place;
    if (place >= next_layer_.size() || next_layer_[place].node != id) {
      place = static_cast<std::uint32_t>(next_layer_.size());
      next_layer_.push_back({id});
    }
    return next_layer_[place];
  }

  Surfaces::Moves moves(NodeId id) { return shop_.surfaces.moves(shop_.surfaces.of(nodes_[id].world)); }

  void extend(const Tally& from) {
    Meter& meter = shop_.meter;
    const WorldId world = nodes_[from.node].world;
    const auto [begin, end] = moves(from.node);
    if (nodes_[from.node].first_edge == unlisted) {
      nodes_[from.node].first_edge = edges_.size();
      edges_.resize(edges_.size() + (end - begin));
      meter.count_visit();
      meter.count_generated(end - begin);
    }
    const bool is_live = !from.explained.is_zero();
    for (std::uint32_t move = begin; move < end && !meter.halted(); ++move, meter.poll()) {
      const ActionId action = shop_.surfaces.action(id_at<MoveId>(move));
      Edge& edge = edges_[nodes_[from.node].first_edge + (move - begin)];
      const auto arrive_unexplained = [&]() -> Count& {
        if (edge.shallow == no_node) edge.shallow = node({shop_.worlds.successor(world, action, shallow_)});
        return tally(edge.shallow).unexplained;
      };
      if (edge.explained == Answer::unknown && (is_live || (options_.keep_graph && options_.explain))) {
        Moment after{};
        edge.explained = shop_.step({world, nodes_[from.node].intentions}, action, horizon_, after);
        if (edge.explained == Answer::yes) edge.deep = node({shop_.worlds.merge(after.world, deep_), after.intentions});
        // A graph has one edge for each move.
        if (options_.keep_graph) edge.shallow = edge.deep;
      }
      if (is_live && edge.explained == Answer::yes) {
        tally(edge.deep).explained += from.explained;
      } else if (is_live) {
        arrive_unexplained() += from.explained;
      }
      if (!from.unexplained.is_zero()) arrive_unexplained() += from.unexplained;
    }
  }

  void sum_up() {
    Count explained;
    Count unexplained;
    Count goals;
    for (const Tally& end : layer_) {
      unexplained += end.unexplained;
      if (end.explained.is_zero()) continue;
      explained += end.explained;
      if (shop_.meets_goal(shop_.surfaces.of(nodes_[end.node].world))) goals += end.explained;
    }
    const Count all = explained + unexplained;
    // Two counts for each node of two layers, and three in digits for each depth.
    const std::size_t width = all.backend().size() * sizeof(boost::multiprecision::limb_type);
    count_bytes_ = (width > sizeof(Count) / 2 ? 4 * layer_.size() * width : 0) + 8 * width * depth_;
    space_.depths.push_back({.depth = depth_,
                             .sequences = all.str(),
                             .explained = options_.explain ? explained.str() : "",
                             .goals = options_.explain ? goals.str() : "",
                             .nodes = nodes_.size(),
                             .worlds = shop_.worlds.model_size(),
                             .time = shop_.meter.elapsed(),
                             .bytes = shop_.bytes()});
  }

  /// Leaves out any depth that was not finished.
  void draw() {
    const SpaceDepth& last = space_.depths.back();
    for (std::uint32_t number = 0; number < last.nodes; ++number) {
      const Node& from = nodes_[id_at<NodeId>(number)];
      const SurfaceId surface = shop_.surfaces.of(from.world);
      space_.graph.nodes.push_back({from.depth, shop_.surfaces.utility(surface, nobody), shop_.meets_goal(surface)});
      if (from.depth == last.depth) continue;
      const auto [begin, end] = shop_.surfaces.moves(surface);
      for (std::uint32_t move = begin; move < end; ++move) {
        const Edge& edge = edges_[from.first_edge + (move - begin)];
        space_.graph.edges.push_back({number, index(edge.shallow),
                                      shop_.problem.name(shop_.surfaces.action(id_at<MoveId>(move))),
                                      options_.explain ? std::optional(edge.explained == Answer::yes) : std::nullopt});
      }
    }
  }

  Workshop shop_;
  const SpaceOptions& options_;
  Limits limits_;
  Horizon horizon_;
  View deep_;
  View shallow_;
  IdVector<NodeId, Node> nodes_;
  IdVector<WorldId, NodeId> node_of_;
  absl::flat_hash_map<std::pair<WorldId, IntentionsId>, NodeId> committed_;
  std::vector<Edge> edges_;
  std::vector<Tally> layer_;
  std::vector<Tally> next_layer_;
  std::uint32_t depth_ = 0;
  std::size_t count_bytes_ = 0;
  Space space_;
};

}  // namespace

Space measure_space(const GroundProblemPtr& problem, const SpaceOptions& options) {
  if (options.depth > most_story_steps) {
    return {.error = Diagnostic{.message = fmt::format("the depth can be at most {}", most_story_steps)}};
  }
  return Surveyor(*problem, options).run();
}

}  // namespace intrigue
