#include "belief/state_graph.hpp"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>

namespace intrigue {
namespace {

/// Marks a belief edge that leads to another open node, not to a state.
constexpr std::uint32_t inner = 1U << 31U;
constexpr bool is_inner(std::uint32_t edge) { return edge >= inner; }

using Numbers = absl::InlinedVector<std::uint32_t, 32>;

}  // namespace

WorldId StateGraph::known_state(WorldId world) const {
  return worlds_.nodes_[world].recipe.kind == Kind::state ? world : worlds_.known_merge(world, whole_view);
}

WorldId StateGraph::state_of(WorldId world) {
  if (const WorldId known = known_state(world); known != no_world) return known;
  if (gather(world)) {
    resolve_gathered();
    return resolved_[0];
  }
  if (worlds_.faulted()) return worlds_.consensus(worlds_.values(world));
  const Worlds::Recipe recipe = worlds_.nodes_[world].recipe;
  const WorldId state = settle(worlds_.raw(recipe.base, recipe.action, recipe.edits));
  worlds_.set_merge(world, whole_view, state);
  return state;
}

WorldId StateGraph::settle(WorldId world) {
  WorldId state = state_of(world);
  for (std::size_t passes = 0; !worlds_.faulted() && !is_settled(state); ++passes) {
    const WorldId before = std::exchange(state, state_of(worlds_.sweep(state)));
    if (state == before || passes == most_passes) worlds_.valuations_.blame_recent_triggers();
  }
  return state;
}

bool StateGraph::is_settled(WorldId state) {
  const TriggerGroup& triggers = worlds_.problem().all_triggers;
  if (triggers.empty || !settled_.insert(state).second) return true;
  std::vector<WorldId> assumed{state};
  for (std::size_t at = 0; at < assumed.size(); ++at) {
    if (worlds_.valuations_.first_to_apply(triggers, worlds_.trigger_frames(assumed[at]).data())) {
      for (const WorldId world : assumed) settled_.erase(world);
      return false;
    }
    for (std::uint32_t who = 0; who + 1 < width_; ++who) {
      const WorldId believed = worlds_.belief(assumed[at], id_at<CharacterId>(who));
      if (settled_.insert(believed).second) assumed.push_back(believed);
    }
  }
  return true;
}

bool StateGraph::gather(WorldId world) {
  open_.clear();
  rows_.clear();
  const auto edge_to = [&](WorldId target) {
    if (const WorldId state = known_state(target); state != no_world) return index(state);
    if (index(target) >= position_.size()) position_.resize(worlds_.size());
    std::uint32_t& position = position_[target];
    if (position >= open_.size() || open_[position] != target) {
      position = static_cast<std::uint32_t>(open_.size());
      open_.push_back(target);
    }
    return inner | position;
  };
  edge_to(world);
  for (std::size_t at = 0; at < open_.size(); ++at) {  // NOLINT(modernize-loop-convert): the list grows.
    const WorldId node = open_[at];
    const Worlds::Recipe recipe = worlds_.nodes_[node].recipe;
    if (recipe.kind == Kind::sweep && at > most_swept_minds) worlds_.valuations_.blame_recent_triggers();
    // Each mind that needs a second pass can add another for the minds inside it.
    const bool second_pass = recipe.kind == Kind::settle && worlds_.nodes_[recipe.base].recipe.kind == Kind::pass;
    if (second_pass || worlds_.faulted()) return false;
    rows_.push_back(index(worlds_.values(node)));
    for (std::uint32_t who = 0; who + 1 < width_; ++who) {
      rows_.push_back(edge_to(worlds_.belief(node, id_at<CharacterId>(who))));
    }
  }
  return true;
}

void StateGraph::resolve_gathered() {
  const auto count = static_cast<std::uint32_t>(open_.size());
  resolved_.assign(count, no_world);
  colours_.resize(count);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (std::uint32_t member = 0; member < count; ++member) {
    for (const std::uint32_t edge : row(member).subspan(1)) {
      if (is_inner(edge) && edge - inner != member) edges.emplace_back(member, edge - inner);
    }
  }
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                   boost::no_property, std::uint32_t>;
  const Graph graph(boost::edges_are_sorted, edges.begin(), edges.end(), count);
  Numbers component(count);
  // Tarjan's algorithm numbers a component after all those that it points to.
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete): a false alarm inside Boost's shared_count.
  boost::strong_components(graph,
                           boost::make_iterator_property_map(component.begin(), get(boost::vertex_index, graph)));
  Numbers order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t member) { return std::pair{component[member], member}; });
  for (auto* first = order.begin(); first != order.end();) {
    auto* const last =
        std::find_if(first, order.end(), [&](std::uint32_t m) { return component[m] != component[*first]; });
    resolve({first, last});
    first = last;
  }
  for (std::uint32_t member = 0; member < count; ++member)
    worlds_.set_merge(open_[member], whole_view, resolved_[member]);
}

void StateGraph::resolve(std::span<const std::uint32_t> component) {
  bool cyclic = false;
  for (const std::uint32_t member : component) {
    for (std::uint32_t& edge : row(member).subspan(1)) {
      if (is_inner(edge) && resolved_[edge - inner] != no_world) edge = index(resolved_[edge - inner]);
      cyclic = cyclic || is_inner(edge);
    }
  }
  if (!cyclic) {
    resolved_[component[0]] = worlds_.state_with(row(component[0]));
  } else if (!fold_into_target(component)) {
    intern_cycle(component);
  }
}

bool StateGraph::fold_into_target(std::span<const std::uint32_t> component) {
  for (const std::uint32_t member : component) {
    const std::span<const std::uint32_t> edges = row(member);
    for (std::size_t at = 1; at < width_; ++at) {
      if (is_inner(edges[at])) continue;
      // A consensus is a cycle of one; any other state that is on no cycle fails the test below.
      const auto known = cycle_of_.find(id_at<WorldId>(edges[at]));
      const Cycle cycle = known != cycle_of_.end() ? known->second : Cycle{edges[at], 1};
      for (std::uint32_t number = cycle.first; number < cycle.first + cycle.size; ++number) {
        const auto state = id_at<WorldId>(number);
        if (index(worlds_.values(state)) != edges[0]) continue;
        if (fold_onto(member, state)) return true;
        for (const std::uint32_t other : component) resolved_[other] = no_world;
      }
    }
  }
  return false;
}

bool StateGraph::fold_onto(std::uint32_t member, WorldId state) {
  resolved_[member] = state;
  for (Numbers pending{member}; !pending.empty();) {
    const WorldId image = resolved_[pending.back()];
    const std::span<const std::uint32_t> edges = row(pending.back());
    pending.pop_back();
    if (edges[0] != index(worlds_.values(image))) return false;
    for (std::size_t at = 1; at < width_; ++at) {
      const WorldId target = worlds_.belief(image, id_at<CharacterId>(at - 1));
      if (is_inner(edges[at]) && resolved_[edges[at] - inner] == no_world) {
        resolved_[edges[at] - inner] = target;
        pending.push_back(edges[at] - inner);
      }
      if ((is_inner(edges[at]) ? resolved_[edges[at] - inner] : id_at<WorldId>(edges[at])) != target) return false;
    }
  }
  return true;
}

// Moore's partition refinement.
std::uint32_t StateGraph::colour(std::span<const std::uint32_t> component) {
  for (const std::uint32_t member : component) colours_[member] = 0;
  if (component.size() == 1) return 1;
  const auto coloured = [&](std::uint32_t edge) { return is_inner(edge) ? inner | colours_[edge - inner] : edge; };
  const auto before = [&](std::uint32_t a, std::uint32_t b) {
    if (colours_[a] != colours_[b]) return colours_[a] < colours_[b];
    return std::ranges::lexicographical_compare(row(a), row(b), {}, coloured, coloured);
  };
  Numbers order(component.begin(), component.end());
  Numbers next(order.size());
  for (std::uint32_t count = 1;;) {
    std::ranges::sort(order, before);
    for (std::size_t at = 1; at < order.size(); ++at)
      next[at] = next[at - 1] + (before(order[at - 1], order[at]) ? 1 : 0);
    for (std::size_t at = 0; at < order.size(); ++at) colours_[order[at]] = next[at];
    const std::uint32_t earlier = std::exchange(count, next.back() + 1);
    if (count == earlier || count == order.size()) return count;
  }
}

void StateGraph::intern_cycle(std::span<const std::uint32_t> component) {
  const std::uint32_t size = colour(component);
  Numbers shape(size * width_);
  for (const std::uint32_t member : component) {
    std::ranges::transform(row(member), &shape[colours_[member] * width_],
                           [&](std::uint32_t edge) { return is_inner(edge) ? inner | colours_[edge - inner] : edge; });
  }
  std::uint32_t first = 0;
  if (size == 1 && std::all_of(shape.begin() + 1, shape.end(), is_inner)) {
    first = index(worlds_.consensus(id_at<ValuesId>(shape[0])));
  } else {
    const auto [id, is_new] = cycle_shapes_.intern(shape);
    if (is_new) {
      const Cycle cycle{static_cast<std::uint32_t>(worlds_.size()), size};
      cycles_.push_back(cycle);
      for (std::uint32_t& edge : shape) edge = is_inner(edge) ? cycle.first + (edge - inner) : edge;
      for (std::size_t at = 0; at < size; ++at) {
        const WorldId state = worlds_.state_with(std::span(shape).subspan(at * width_, width_));
        if (size > 1) cycle_of_.emplace(state, cycle);
      }
    }
    first = cycles_[id].first;
  }
  for (const std::uint32_t member : component) resolved_[member] = id_at<WorldId>(first + colours_[member]);
}

std::size_t StateGraph::bytes() const {
  return cycle_shapes_.bytes() + bytes_of(cycles_) + bytes_of(cycle_of_) + bytes_of(settled_) + bytes_of(position_) +
         bytes_of(rows_);
}

}  // namespace intrigue
