#include "search/trimmer.hpp"

namespace intrigue {

Subsequences::Subsequences(Workshop& shop, Horizon horizon, std::vector<ActionId> story)
    : shop_(shop), target_(shop.author_target(horizon)), story_(std::move(story)) {
  path_.push_back(shop.surfaces.of(shop.worlds.start()));
  for (std::size_t at = 0; at + 1 < story_.size(); ++at) {
    path_.push_back(shop.surfaces.attempt(path_.back(), story_[at]));
    if (shop.meets_goal(path_.back())) ends_early_ = true;
  }
}

void Subsequences::discover(Place place) {
  const auto [surface, passed] = place;
  if (passed == story_.size() || !seen_.insert(place).second) return;
  if (shop_.estimator.may_reach(target_, shop_.surfaces.values(surface), std::span(story_).subspan(passed))) {
    places_.push_back(place);
  }
}

bool Subsequences::is_promising(SurfaceId after, std::uint32_t at) {
  return after != no_surface && (shop_.meets_goal(after) || leads_to_goal_.contains(Place{after, at + 1}));
}

// Forward a step at a time to find the places, then backward to mark those from which the goal can be reached.
bool Subsequences::survey() {
  Meter& meter = shop_.meter;
  for (; layer_ < story_.size(); meter.tick()) {
    if (meter.must_pause()) return false;
    if (expanded_ == places_.size() || places_[expanded_].second > layer_) {
      discover({path_[layer_], layer_ + 1});
      ++layer_;
      continue;
    }
    const SurfaceId surface = places_[expanded_++].first;
    discover({surface, layer_ + 1});
    const SurfaceId after = shop_.surfaces.attempt(surface, story_[layer_]);
    if (after != no_surface && !shop_.meets_goal(after)) discover({after, layer_ + 1});
  }
  for (; judged_ < places_.size(); ++judged_, meter.tick()) {
    if (meter.must_pause()) return false;
    const auto [surface, at] = places_[places_.size() - 1 - judged_];
    if (leads_to_goal_.contains(Place{surface, at + 1}) ||
        is_promising(shop_.surfaces.attempt(surface, story_[at]), at)) {
      leads_to_goal_.emplace(surface, at);
    }
  }
  return true;
}

void Subsequences::list(WorldId world, std::uint32_t room, std::vector<Option>& out) {
  const SurfaceId surface = shop_.surfaces.of(world);
  const auto size = static_cast<std::uint32_t>(story_.size());
  const std::uint32_t passed = size - room / 2;
  const bool whole = room % 2 == 0;
  // Later steps first, which finds the shortest stories soonest.
  for (std::uint32_t at = size; at-- > passed + (whole ? 1 : 0);) {
    const SurfaceId after = shop_.surfaces.attempt(surface, story_[at]);
    if (is_promising(after, at)) out.push_back({story_[at], after, 2 * (size - at - 1) + 1});
  }
  if (whole && passed + 1 < size) out.push_back({story_[passed], path_[passed + 1], room - 2});
}

std::optional<Answer> Trimmer::advance(std::uint64_t patience) {
  while (true) {
    if (!family_) family_.emplace(shop_, horizon_, story_);
    if (!family_->survey()) return {};
    if (family_->empty()) return Answer::yes;
    if (!prover_) prover_.emplace(shop_, horizon_, *family_);
    const std::optional<Answer> found = prover_->find(family_->first_room(), patience);
    if (found != Answer::yes) return found == Answer::no ? Answer::yes : found;
    story_ = prover_->story();
    prover_.reset();
    family_.reset();
  }
}

}  // namespace intrigue
