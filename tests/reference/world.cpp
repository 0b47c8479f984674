#include "reference/world.hpp"

#include <algorithm>

namespace intrigue::reference {
namespace {

void append(Writes& writes, const Write& write) {
  std::erase(writes, write);
  writes.push_back(write);
}

/// Numbers the nodes from 0 in order of first appearance, with one number for each distinct key.
template <class Key>
std::vector<std::size_t> classify(std::size_t count, Key key_of) {
  std::map<decltype(key_of(0)), std::size_t> numbers;
  std::vector<std::size_t> classes(count);
  for (std::size_t node = 0; node < count; ++node) {
    classes[node] = numbers.try_emplace(key_of(node), numbers.size()).first->second;
  }
  return classes;
}

/// Moore's partition refinement.
Graph merged(const Graph& graph) {
  auto classes = classify(graph.size(), [&](std::size_t node) { return graph[node].values; });
  const auto classes_believed = [&](std::size_t node) {
    std::vector<std::size_t> believed = graph[node].beliefs;
    for (std::size_t& belief : believed) belief = classes[belief];
    return believed;
  };
  while (true) {
    auto finer =
        classify(graph.size(), [&](std::size_t node) { return std::pair(classes[node], classes_believed(node)); });
    if (finer == classes) break;
    classes = std::move(finer);
  }
  Graph result;
  for (std::size_t node = 0; node < graph.size(); ++node) {
    if (classes[node] == result.size()) result.push_back({graph[node].values, classes_believed(node)});
  }
  return result;
}

}  // namespace

Writes followed_by(Writes first, const Writes& second) {
  for (const Write& write : second) append(first, write);
  return first;
}

Writes inside(const Writes& writes, CharacterId who) {
  Writes result;
  for (const Write& write : writes) {
    if (write.entered == who) append(result, write);
    if (!write.chain.empty() && write.chain.front() == who) {
      append(result, {Chain(write.chain.begin() + 1, write.chain.end()), write.fluent, write.value, who});
    }
  }
  return result;
}

World::World(const Graph& graph) : graph_(std::make_shared<const Graph>(merged(graph))) {}

Value World::value(Fluent fluent) const {
  Value result = (*graph_)[node_].values.at(fluent);
  for (const Write& write : writes_) {
    if (write.fluent == fluent && write.chain.empty()) result = write.value;
  }
  return result;
}

std::vector<Value> World::values() const {
  std::vector<Value> result((*graph_)[node_].values.size());
  for (Fluent fluent = 0; fluent < result.size(); ++fluent) result[fluent] = value(fluent);
  return result;
}

World World::believed_by(CharacterId who) const {
  World result = *this;
  result.node_ = (*graph_)[node_].beliefs.at(index(who));
  result.writes_ = inside(writes_, who);
  return result;
}

World World::with(const Writes& writes) const {
  World result = *this;
  result.writes_ = followed_by(writes_, writes);
  return result;
}

std::vector<World> World::nodes() const {
  std::vector<World> result(graph_->size(), *this);
  for (std::size_t node = 0; node < result.size(); ++node) result[node].node_ = node;
  return result;
}

}  // namespace intrigue::reference
