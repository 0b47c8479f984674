#include "search/atlas.hpp"

#include <algorithm>
#include <utility>

namespace intrigue {

Atlas::Atlas(Workshop& shop, Horizon horizon, std::uint32_t most_steps, std::vector<CharacterId> learners,
             Atlas* coarser)
    : shop_(shop),
      horizon_(horizon),
      most_steps_(most_steps),
      target_(shop.author_target(horizon)),
      learners_(std::move(learners)),
      coarser_(coarser) {
  place_of(shop.worlds.start(), 0);
}

Atlas::PlaceId Atlas::place_of(WorldId world, std::uint32_t depth) {
  absl::InlinedVector<SurfaceId, 8> key{shop_.surfaces.of(world)};
  for (const CharacterId who : learners_) key.push_back(shop_.surfaces.of(shop_.worlds.belief(world, who)));
  const auto [id, is_new] = keys_.intern(key);
  if (is_new) places_.push_back({world, depth});
  return id;
}

Atlas::MoveList Atlas::ways(WorldId world, std::uint32_t room) {
  MoveList moves;
  if (complete_) {
    for (const Road& road : roads(places_[place_of(world, most_steps_)])) {
      if (length(road) <= room) moves.push_back(road.move);
    }
    return moves;
  }
  if (coarser_ != nullptr) return coarser_->ways(world, room);
  const SurfaceId surface = shop_.surfaces.of(world);
  const Estimate estimate = shop_.estimator.estimate(target_, shop_.surfaces.values(surface));
  if (estimate.steps > room) return moves;
  const auto [begin, end] = shop_.surfaces.moves(surface);
  for (std::uint32_t move = begin; move < end; ++move) {
    const ActionId action = shop_.surfaces.action(id_at<MoveId>(move));
    if (estimate.after(action) < room && shop_.estimator.allows(shop_.estimator[target_], action)) {
      moves.push_back(id_at<MoveId>(move));
    }
  }
  return moves;
}

void Atlas::extend() {
  if (explored_ < places_.size()) {
    explore(id_at<PlaceId>(explored_++));
  } else {
    sweep();
  }
  shop_.meter.tick();
}

void Atlas::explore(PlaceId from) {
  const Place place = places_[from];
  const std::uint32_t room = most_steps_ - place.depth;
  const auto first = static_cast<std::uint32_t>(roads_.size());
  for (const MoveId move : ways(place.world, room)) {
    shop_.meter.tick();
    const ActionId action = shop_.surfaces.action(move);
    const auto refuses = [&](CharacterId who) {
      return who != shop_.player && std::ranges::binary_search(learners_, who) &&
             !shop_.consent().may_consent({shop_.worlds.belief(place.world, who), action, who, horizon_});
    };
    if (std::ranges::any_of(shop_.problem.actions[action].consenting, refuses)) continue;
    const SurfaceId after = shop_.surfaces.after(shop_.surfaces.of(place.world), move);
    if (shop_.meets_goal(after)) {
      roads_.push_back({move, goal});
    } else if (room > 1) {
      const WorldId next = learners_.empty() ? shop_.surfaces.world(after) : shop_.worlds.next(place.world, action);
      roads_.push_back({move, place_of(next, place.depth + 1)});
    }
  }
  places_[from].first_road = first;
  places_[from].road_count = static_cast<std::uint32_t>(roads_.size()) - first;
}

// Bellman and Ford's sweeps. Going backward, the first settles most distances.
void Atlas::sweep() {
  if (unswept_ == 0) {
    complete_ = !std::exchange(improved_, false);
    unswept_ = places_.size();
  }
  for (int count = 0; count < 32 && unswept_ > 0; ++count) {
    Place& place = places_[id_at<PlaceId>(--unswept_)];
    for (const Road& road : roads(place)) {
      if (length(road) >= place.distance) continue;
      place.distance = length(road);
      improved_ = true;
    }
  }
}

}  // namespace intrigue
