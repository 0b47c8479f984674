// reference/world.hpp: a state with every nested belief spelled out, as a finite graph with cycles.
//
// The reference is a second, plain reading of docs/semantics.md. It shares only the parser with the planner, and
// gives up speed for being easy to check by eye.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "intrigue/lang/value.hpp"

namespace intrigue::reference {

/// The problem broke while running, as with endless triggers or division by zero.
struct Broken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A position in the list of all ground fluents.
using Fluent = std::size_t;
/// `[A, B]` names the world that A believes B believes.
using Chain = std::vector<CharacterId>;

/// Sets a fluent in `[A, B]`, and so in every chain of one or more A and then one or more B.
struct Write {
  Chain chain;
  Fluent fluent = 0;
  Value value;
  /// The character whose mind the write has just entered, who may come any number of times more before `chain`.
  std::optional<CharacterId> entered{};

  friend std::weak_ordering operator<=>(const Write&, const Write&) = default;
};

/// Later writes win.
using Writes = std::vector<Write>;

/// `first`, then `second`. Only the last of equal writes is kept, so there are finitely many such lists.
[[nodiscard]] Writes followed_by(Writes first, const Writes& second);
/// What the writes do inside one character's beliefs.
[[nodiscard]] Writes inside(const Writes& writes, CharacterId who);

/// The fluents of one world, with something that stands for each character's beliefs there.
template <class Belief>
struct Layer {
  std::vector<Value> values;
  std::vector<Belief> beliefs{};
};

using Graph = std::vector<Layer<std::size_t>>;

/// A node of a graph, seen through any writes made since the graph was built.
class World {
 public:
  /// The first node, after merging the nodes that agree in every chain.
  explicit World(const Graph& graph);

  [[nodiscard]] Value value(Fluent fluent) const;
  [[nodiscard]] std::vector<Value> values() const;
  [[nodiscard]] World believed_by(CharacterId who) const;
  [[nodiscard]] World with(const Writes& writes) const;
  /// Every world in the graph. Only for a world that is fresh from `unfold`.
  [[nodiscard]] std::vector<World> nodes() const;

  /// Compares how worlds are stored, not what they mean.
  friend std::weak_ordering operator<=>(const World&, const World&) = default;

 private:
  std::shared_ptr<const Graph> graph_;
  std::size_t node_ = 0;
  Writes writes_;
};

/// The world defined by a recursive rule, `expand(seed) -> Layer<Seed>`. A seed met twice closes a cycle.
template <class Seed, class Expand>
[[nodiscard]] World unfold(const Seed& root, Expand expand) {
  constexpr std::size_t most_nodes = 1'000;
  std::map<Seed, std::size_t> numbers{{root, 0}};
  std::vector<const Seed*> seeds{&numbers.begin()->first};
  Graph graph;
  while (graph.size() < seeds.size()) {
    if (graph.size() > most_nodes) throw Broken("beliefs grow without end");
    Layer<Seed> layer = expand(*seeds[graph.size()]);
    graph.push_back({std::move(layer.values)});
    for (Seed& belief : layer.beliefs) {
      const auto [entry, is_new] = numbers.try_emplace(std::move(belief), seeds.size());
      if (is_new) seeds.push_back(&entry->first);
      graph.back().beliefs.push_back(entry->second);
    }
  }
  return World(graph);
}

}  // namespace intrigue::reference
