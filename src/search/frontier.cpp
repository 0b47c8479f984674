#include "search/frontier.hpp"

#include <algorithm>

namespace intrigue {
namespace {

/// The effort that a step gets at first. Each further try gets four times as much.
constexpr std::uint64_t first_allowance = 200;
/// A step that someone expects comes before all others, for this many tries.
constexpr std::uint8_t expected_tries = 2;
/// What a step that shows nothing new adds to its cost, where novelty comes first.
constexpr std::uint64_t staleness = 1U << 20U;

/// The finaliser of SplitMix64. Abseil's hashes change from run to run.
std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xBF58'476D'1CE4'E5B9;
  x = (x ^ (x >> 27U)) * 0x94D0'49BB'1331'11EB;
  return x ^ (x >> 31U);
}

}  // namespace

Frontier::Frontier(Workshop& shop, Horizon horizon, Rigour rigour, std::uint64_t seed)
    : shop_(shop),
      horizon_(horizon),
      rigour_(rigour),
      seed_(seed),
      target_(shop.author_target(horizon)),
      situations_(shop.worlds, rigour == Rigour::lenient ? 1 : horizon.reach + 1),
      novelty_(shop.worlds),
      failures_(shop.problem.actions.size()) {
  nodes_.push_back({no_edge, 0});
  expand(situations_.find(shop.start).first);
}

std::optional<Answer> Frontier::advance() {
  Meter& meter = shop_.meter;
  const std::uint64_t effort = meter.effort();
  std::optional<Answer> result = Answer::unknown;
  if (current_ == no_edge) {
    const EdgeId id = pop();
    if (id == no_edge) return Answer::no;
    if (screen(id)) current_ = id;
    meter.tick();
    began_ = meter.effort();
  } else {
    Edge& edge = edges_[current_];
    const std::uint64_t allowance = first_allowance << std::min(2U * edge.tries, 40U);
    Moment arrival{};
    const std::optional<Answer> agreed = attempt_.run(meter, allowance, [&] {
      const Moment from = situations_.moment(edge.from);
      const ActionId action = shop_.surfaces.action(edge.move);
      if (rigour_ == Rigour::exact) return shop_.step(from, action, horizon_.eagerly(turn_ == novel_first), arrival);
      arrival = {shop_.worlds.next(from.world, action)};
      return Answer::yes;
    });
    if (!agreed) {
      result.reset();
    } else if (const EdgeId id = std::exchange(current_, no_edge); agreed == Answer::yes) {
      result = take(id, arrival);
    } else if (agreed == Answer::unknown || turn_ == novel_first) {
      if (meter.effort() > began_) ++failures_[shop_.surfaces.action(edge.move)];
      edge.obscure = edge.obscure || agreed == Answer::no;
      ++edge.tries;
      enqueue(id);
    }
  }
  queues_[turn_].effort += meter.effort() - effort;
  return result;
}

std::optional<Answer> Frontier::search_until(std::uint64_t effort) {
  std::optional<Answer> found = Answer::unknown;
  while (found == Answer::unknown && (current_ != no_edge || shop_.meter.effort() < effort)) {
    if (shop_.meter.must_pause()) return {};
    found = advance();
  }
  return shop_.meter.halted() ? std::nullopt : found;
}

bool Frontier::fits(std::uint32_t length) {
  if (length >= Estimate::unreachable) return false;
  if (shop_.limits.author != no_limit && length > static_cast<std::uint32_t>(shop_.limits.author)) return false;
  if (length > most_story_steps) cut_short_ = true;
  return length <= most_story_steps;
}

void Frontier::expand(SituationId situation) {
  shop_.meter.count_visit();
  const SurfaceId surface = shop_.surfaces.of(situations_.world(situation));
  const Estimate estimate = shop_.estimator.estimate(target_, situations_.world(situation));
  if (!fits(nodes_[situation].depth + std::max(estimate.steps, 1U))) return;
  novelty_.record({situations_.world(situation), nodes_[situation].depth, std::max(estimate.steps, 1U)});
  const Surfaces::Moves moves = shop_.surfaces.moves(surface);
  const std::size_t before = edges_.size();
  for (std::uint32_t number = moves.begin; number < moves.end; ++number) {
    const ActionId action = shop_.surfaces.action(id_at<MoveId>(number));
    const std::uint32_t distance = estimate.after(action);
    if (fits(nodes_[situation].depth + 1 + distance) && shop_.estimator.allows(shop_.estimator[target_], action)) {
      const auto& expected = nodes_[situation].expected;
      enqueue(edges_.add({.from = situation,
                          .move = id_at<MoveId>(number),
                          .distance = distance,
                          .expected = !expected.empty() && expected.back() == action}));
    }
  }
  shop_.meter.count_generated(edges_.size() - before);
}

std::uint64_t Frontier::cost(const Edge& edge, Order order) const {
  const std::uint64_t depth = nodes_[edge.from].depth;
  const std::uint64_t left = std::uint64_t{edge.distance} + edge.tries;
  if (order == balanced) return depth + 2 * left;
  if (edge.expected && edge.tries < expected_tries) return 0;
  return depth + failures_[shop_.surfaces.action(edge.move)] + 5 * left + (edge.novel ? 0 : staleness);
}

void Frontier::enqueue(EdgeId id) {
  Edge& edge = edges_[id];
  ++edge.version;
  const std::uint64_t tie = seed_ == 0 ? 0 : mix(mix(seed_) + index(id)) >> 48U;
  for (const Order order : {balanced, novel_first}) {
    if (order == novel_first && edge.obscure) continue;
    std::vector<Entry>& heap = queues_[order].heap;
    heap.push_back({cost(edge, order) << 32U | std::uint64_t{edge.distance} << 16U | tie, id, edge.version});
    std::push_heap(heap.begin(), heap.end());
  }
}

Frontier::EdgeId Frontier::pop() {
  turn_ = static_cast<Order>(std::ranges::min_element(queues_, {}, &Queue::effort) - queues_.begin());
  while (!queues_[balanced].heap.empty()) {
    if (queues_[turn_].heap.empty()) turn_ = balanced;
    std::vector<Entry>& heap = queues_[turn_].heap;
    std::pop_heap(heap.begin(), heap.end());
    const Entry entry = heap.back();
    heap.pop_back();
    if (entry.version != edges_[entry.edge].version) continue;
    ++edges_[entry.edge].version;
    assumed_ = entry.rank >> 32U;
    return entry.edge;
  }
  return no_edge;
}

bool Frontier::screen(EdgeId id) {
  Edge& edge = edges_[id];
  const WorldId world = situations_.world(edge.from);
  const ActionId action = shop_.surfaces.action(edge.move);
  if (!std::exchange(edge.measured, true)) {
    edge.distance = shop_.distance_after(target_, world, edge.move);
    if (!fits(nodes_[edge.from].depth + 1 + edge.distance)) return false;
    if (!shop_.may_agree(world, action, horizon_)) return false;
  }
  if (turn_ == novel_first && edge.novel && edge.distance > 0) {
    edge.novel = novelty_.is_novel({shop_.worlds.next(world, action), nodes_[edge.from].depth + 1, edge.distance});
  }
  if (cost(edge, turn_) <= assumed_) return true;
  enqueue(id);
  return false;
}

Frontier::Node Frontier::node_after(EdgeId id) {
  const Edge& edge = edges_[id];
  Node node{id, nodes_[edge.from].depth + 1};
  if (edge.expected && !nodes_[edge.from].expected.empty()) {
    node.expected = nodes_[edge.from].expected;
    node.expected.pop_back();
  }
  const ActionId action = shop_.surfaces.action(edge.move);
  for (const CharacterId who : shop_.problem.actions[action].consenting) {
    if (!node.expected.empty() || rigour_ == Rigour::lenient) break;
    if (who == shop_.player) continue;
    const WorldId mind = shop_.worlds.belief(situations_.world(edge.from), who);
    const std::vector<ActionId> plan =
        shop_.consent().expected({mind, action, who, horizon_.eagerly(turn_ == novel_first)});
    node.expected.assign(plan.rbegin(), plan.rend());
  }
  return node;
}

Answer Frontier::take(EdgeId id, Moment arrival) {
  if (shop_.meets_goal(shop_.surfaces.of(arrival.world))) {
    for (EdgeId at = id; at != no_edge; at = nodes_[edges_[at].from].arrival) {
      story_.push_back(shop_.surfaces.action(edges_[at].move));
    }
    std::ranges::reverse(story_);
    return Answer::yes;
  }
  const Node node = node_after(id);
  const auto [situation, is_new] = situations_.find(arrival);
  if (is_new) {
    nodes_.push_back(node);
  } else if (node.depth < nodes_[situation].depth && shop_.limits.author != no_limit) {
    // An earlier arrival leaves room for endings that did not fit.
    nodes_[situation] = node;
  } else {
    return Answer::unknown;
  }
  expand(situation);
  return Answer::unknown;
}

std::size_t Frontier::bytes() const {
  std::size_t total = situations_.bytes() + novelty_.bytes() + bytes_of(nodes_) + bytes_of(edges_);
  for (const Queue& queue : queues_) total += bytes_of(queue.heap);
  return total;
}

}  // namespace intrigue
