// search/atlas.hpp: exact distances to the goal in a simpler story, where nobody needs a reason.
//
// Its places are surfaces, with what a few characters believe there. Only they must think their steps possible. It sees
// what a relaxed graph cannot: that one thing undoes another.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <vector>

#include "intrigue/search/workshop.hpp"

namespace intrigue {

class Atlas {
 public:
  using MoveList = absl::InlinedVector<MoveId, 32>;

  /// Covers the sequences of up to `most_steps` from the start. `learners` are ascending. A `coarser` atlas, which must
  /// be completed first and outlive this, keeps it smaller.
  Atlas(Workshop& shop, Horizon horizon, std::uint32_t most_steps, std::vector<CharacterId> learners, Atlas* coarser);

  /// Does a little more of the work.
  void extend();
  [[nodiscard]] bool complete() const { return complete_; }
  /// Every move with which a story that it covers may end within `room` steps. It is sharp once it is complete.
  MoveList ways(WorldId world, std::uint32_t room);
  [[nodiscard]] std::size_t bytes() const { return keys_.bytes() + bytes_of(places_) + bytes_of(roads_); }

 private:
  enum class PlaceId : std::uint32_t {};
  static constexpr PlaceId goal{UINT32_MAX};
  struct Place {
    WorldId world;
    std::uint32_t depth;
    std::uint32_t distance = Estimate::unreachable;
    std::uint32_t first_road = 0;
    std::uint32_t road_count = 0;
  };
  struct Road {
    MoveId move;
    PlaceId to;
  };

  PlaceId place_of(WorldId world, std::uint32_t depth);
  [[nodiscard]] std::span<const Road> roads(const Place& place) const {
    return {roads_.data() + place.first_road, place.road_count};
  }
  [[nodiscard]] std::uint32_t length(const Road& road) const {
    return road.to == goal ? 1 : places_[road.to].distance + 1;
  }
  void explore(PlaceId from);
  void sweep();

  Workshop& shop_;
  Horizon horizon_;
  std::uint32_t most_steps_;
  TargetId target_;
  std::vector<CharacterId> learners_;
  Atlas* coarser_;
  Interner<PlaceId, SurfaceId> keys_;
  IdVector<PlaceId, Place> places_;
  std::vector<Road> roads_;
  std::size_t explored_ = 0;
  /// How many places are left in this sweep, and whether it has shortened a distance.
  std::size_t unswept_ = 0;
  bool improved_ = true;
  bool complete_ = false;
};

}  // namespace intrigue
