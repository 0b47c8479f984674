// reference/chart.hpp: numbers the worlds met so far, so that an answer about one can be remembered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "reference/rules.hpp"

namespace intrigue::reference {

/// Two worlds have one spot just when they agree in every chain.
using Spot = std::size_t;
/// A position in `Rules::actions`.
using Move = std::size_t;

/// Moves, with the spot before each of them and the spot after the last.
struct Route {
  std::vector<Move> moves;
  std::vector<Spot> spots;
};

/// `work` may add to the memo.
template <class Key, class Answer, class Work>
const Answer& remembered(std::map<Key, Answer>& memo, const typename std::map<Key, Answer>::key_type& key, Work work) {
  const auto known = memo.find(key);
  return (known != memo.end() ? known : memo.emplace(key, work()).first)->second;
}

/// The rules must outlive it. It throws `TooHard` after `most_transitions` new ones.
class Chart {
 public:
  /// Whether a route may go on by a move that is possible at its end.
  using Allows = std::function<bool(const Route&, Move)>;

  Chart(const Rules& rules, std::uint64_t most_transitions) : rules_(&rules), most_transitions_(most_transitions) {}

  [[nodiscard]] Spot spot_of(const World& world);
  [[nodiscard]] Move move_of(const ActionCall& call) const;
  [[nodiscard]] const World& world(Spot spot) const { return entries_[spot].world; }
  [[nodiscard]] const ActionCall& call(Move move) const { return rules_->actions()[move]; }
  [[nodiscard]] std::vector<CharacterId> consenters(Move move) const { return rules_->consenters(call(move)); }
  [[nodiscard]] bool needs(Move move, CharacterId who) const;

  /// NaN for `?`, so that every comparison with it is false.
  [[nodiscard]] double utility(Spot spot, CharacterId who) const { return entries_[spot].utilities[index(who)]; }
  /// The moves that are possible.
  [[nodiscard]] const std::vector<Move>& moves(Spot spot) const { return entries_[spot].moves; }
  [[nodiscard]] Spot believed(Spot spot, CharacterId who) { return spot_of(world(spot).believed_by(who)); }
  [[nodiscard]] Spot next(Spot spot, Move move);
  /// Nothing if the move is not possible.
  [[nodiscard]] std::optional<Route> extended(Route route, Move move);
  /// The route itself, and all that go on from it by allowed moves with a consenter, up to `most_moves` in all.
  [[nodiscard]] std::vector<Route> continuations(const Route& route, int most_moves, const Allows& allows);

 private:
  struct Entry {
    World world;
    std::vector<double> utilities{};
    std::vector<Move> moves{};
  };

  [[nodiscard]] Spot identify(const World& world);

  const Rules* rules_;
  std::uint64_t most_transitions_;
  std::deque<Entry> entries_;
  std::map<std::vector<std::uint64_t>, Spot> spots_;
  std::map<World, Spot> identified_;
  std::map<std::pair<Spot, Move>, Spot> transitions_;
};

}  // namespace intrigue::reference
