// search/surfaces.hpp: what can happen, and what it is worth, with nobody's reasons considered.
//
// A world's *surface* is the part that decides preconditions, effects and utilities: usually its values alone. Many
// worlds share one, so the search asks here before it touches a belief.
#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "intrigue/belief/worlds.hpp"

namespace intrigue {

enum class SurfaceId : std::uint32_t {};
/// An action that is possible on a certain surface.
enum class MoveId : std::uint32_t {};
inline constexpr SurfaceId no_surface{UINT32_MAX};

class Surfaces {
 public:
  /// The numbers of consecutive moves, in order of their actions.
  struct Moves {
    std::uint32_t begin = UINT32_MAX;
    std::uint32_t end = 0;
  };

  explicit Surfaces(Worlds& worlds)
      : worlds_(worlds), problem_(worlds.problem()), plain_(problem_.flows_inward && problem_.read_depth == 0) {}

  SurfaceId of(WorldId world) {
    return id_at<SurfaceId>(plain_ ? index(worlds_.values(world)) : index(worlds_.merge(world, {})));
  }
  [[nodiscard]] ValuesId values(SurfaceId surface) const {
    return plain_ ? id_at<ValuesId>(index(surface)) : worlds_.values(as_world(surface));
  }

  /// Some world with this surface.
  WorldId world(SurfaceId surface) { return plain_ ? worlds_.consensus(values(surface)) : as_world(surface); }

  /// NaN when it is `?`, so that it is neither above nor below any other. `nobody` is the author.
  double utility(SurfaceId surface, CharacterId who) {
    if (Row& known = row(surface); known.judge == who) return known.utility;
    const double worth = plain_ ? plain_reader(surface).value(problem_.utility(who)).as_number()
                                : worlds_.utility(as_world(surface), who);
    row(surface).judge = who;
    return row(surface).utility = worth;
  }

  Moves moves(SurfaceId surface) {
    if (row(surface).moves.begin == UINT32_MAX) list(surface);
    return row(surface).moves;
  }
  [[nodiscard]] ActionId action(MoveId move) const { return moves_[move].action; }
  SurfaceId after(SurfaceId surface, MoveId move) {
    if (moves_[move].after == no_surface) moves_[move].after = apply(surface, moves_[move].action);
    return moves_[move].after;
  }

  bool possible(SurfaceId surface, ActionId action) {
    return plain_ ? plain_reader(surface).holds(problem_.actions[action].precondition)
                  : worlds_.possible(as_world(surface), action);
  }
  /// `no_surface` if the action is not possible.
  SurfaceId attempt(SurfaceId surface, ActionId action) {
    if (!possible(surface, action)) return no_surface;
    const Moves known = row(surface).moves;
    if (known.begin == UINT32_MAX) return apply(surface, action);
    const auto move =
        std::ranges::lower_bound(moves_.begin() + known.begin, moves_.begin() + known.end, action, {}, &Move::action);
    return after(surface, id_at<MoveId>(static_cast<std::size_t>(move - moves_.begin())));
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(rows_) + bytes_of(moves_); }

 private:
  struct Move {
    ActionId action;
    SurfaceId after = no_surface;
  };
  struct Row {
    Moves moves;
    /// The utility last asked for, and whose it is.
    double utility = 0;
    CharacterId judge{UINT32_MAX - 1};
  };

  static WorldId as_world(SurfaceId surface) { return id_at<WorldId>(index(surface)); }
  Evaluator<SameInAllMinds> plain_reader(SurfaceId surface) {
    return worlds_.valuations().reader(id_at<ValuesId>(index(surface)));
  }
  Row& row(SurfaceId surface) {
    if (index(surface) >= rows_.size()) rows_.resize(index(surface) + 64);
    return rows_[surface];
  }

  SurfaceId apply(SurfaceId surface, ActionId action) {
    if (!plain_) return of(worlds_.next(as_world(surface), action));
    return id_at<SurfaceId>(index(worlds_.valuations().after(values(surface), action)));
  }

  void list(SurfaceId surface) {
    absl::InlinedVector<ActionId, 128> possible;
    if (plain_) {
      const auto read = plain_reader(surface);
      problem_.action_index.for_each_candidate(worlds_.valuations()[values(surface)], read, [&](std::uint32_t number) {
        const auto action = id_at<ActionId>(number);
        if (read.holds(problem_.actions[action].precondition)) possible.push_back(action);
      });
      std::ranges::sort(possible);
    } else {
      worlds_.list_possible(as_world(surface), possible);
    }
    const auto begin = static_cast<std::uint32_t>(moves_.size());
    for (const ActionId action : possible) moves_.push_back({action});
    row(surface).moves = {begin, static_cast<std::uint32_t>(moves_.size())};
  }

  Worlds& worlds_;
  const GroundProblem& problem_;
  /// Whether a surface is a `ValuesId`. If not, it is a merged world.
  bool plain_;
  IdVector<SurfaceId, Row> rows_;
  IdVector<MoveId, Move> moves_;
};

}  // namespace intrigue
