#include "reference/chart.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "reference/judge.hpp"

namespace intrigue::reference {

Spot Chart::spot_of(const World& world) {
  return remembered(identified_, world, [&] { return identify(world); });
}

Spot Chart::identify(const World& world) {
  // Unfolding merges equal nodes and numbers the rest from the root, so equal worlds come out as one graph.
  const World whole = unfold(world, [&](const World& here) {
    Layer<World> layer{here.values()};
    for (const CharacterId who : rules_->characters()) layer.beliefs.push_back(here.believed_by(who));
    return layer;
  });
  const std::vector<World> nodes = whole.nodes();
  std::vector<std::uint64_t> graph;
  for (const World& node : nodes) {
    for (const Value value : node.values()) graph.push_back(value.bits());
    for (const CharacterId who : rules_->characters()) {
      graph.push_back(static_cast<std::uint64_t>(std::ranges::find(nodes, node.believed_by(who)) - nodes.begin()));
    }
  }
  return remembered(spots_, graph, [&] {
    Entry entry{whole};
    for (const CharacterId who : rules_->characters()) {
      const Value value = rules_->utility(whole, who);
      entry.utilities.push_back(value.is_number() ? value.as_number() : std::numeric_limits<double>::quiet_NaN());
    }
    for (const ActionCall& possible : rules_->applicable(whole)) entry.moves.push_back(move_of(possible));
    entries_.push_back(std::move(entry));
    return entries_.size() - 1;
  });
}

Move Chart::move_of(const ActionCall& call) const {
  const auto is_it = [&](const ActionCall& known) {
    return known.action == call.action && known.arguments == call.arguments;
  };
  return static_cast<Move>(std::ranges::find_if(rules_->actions(), is_it) - rules_->actions().begin());
}

bool Chart::needs(Move move, CharacterId who) const { return std::ranges::count(consenters(move), who) > 0; }

Spot Chart::next(Spot spot, Move move) {
  return remembered(transitions_, {spot, move}, [&] {
    if (transitions_.size() >= most_transitions_) throw TooHard("too many transitions");
    return spot_of(rules_->next(world(spot), call(move)));
  });
}

std::optional<Route> Chart::extended(Route route, Move move) {
  const Spot end = route.spots.back();
  if (std::ranges::count(moves(end), move) == 0) return std::nullopt;
  route.moves.push_back(move);
  route.spots.push_back(next(end, move));
  return route;
}

std::vector<Route> Chart::continuations(const Route& route, int most_moves, const Allows& allows) {
  std::vector<Route> result{route};
  if (std::ssize(route.moves) >= most_moves) return result;
  for (const Move move : moves(route.spots.back())) {
    if (consenters(move).empty() || !allows(route, move)) continue;
    std::ranges::move(continuations(*extended(route, move), most_moves, allows), std::back_inserter(result));
  }
  return result;
}

}  // namespace intrigue::reference
