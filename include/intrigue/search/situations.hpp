// search/situations.hpp: gives one id to the worlds that a story cannot tell apart.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <utility>

#include "intrigue/belief/worlds.hpp"

namespace intrigue {

enum class SituationId : std::uint32_t {};

/// Worlds are compared a level at a time, and only as deep as it takes to tell them apart.
class Situations {
 public:
  Situations(Worlds& worlds, std::uint32_t levels) : worlds_(worlds), levels_(levels) {}

  /// The world's situation, and whether it is new. Ids count up from 0.
  std::pair<SituationId, bool> find(WorldId world) {
    for (std::uint32_t level = 0;; ++level) {
      const auto [place, is_new] = places_.try_emplace(key(world, level), id_at<SituationId>(first_seen_.size()));
      if (is_new) return {first_seen_.add(world), true};
      const SituationId rival = place->second;
      if (rival == divided) continue;
      if (level == levels_ || first_seen_[rival] == world) return {rival, false};
      place->second = divided;
      places_.emplace(key(first_seen_[rival], level + 1), rival);
    }
  }

  /// The first world that was found in it.
  [[nodiscard]] WorldId world(SituationId situation) const { return first_seen_[situation]; }
  [[nodiscard]] std::size_t size() const { return first_seen_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(places_) + bytes_of(first_seen_); }

 private:
  /// Several worlds agree this far.
  static constexpr SituationId divided{UINT32_MAX};

  std::pair<WorldId, std::uint32_t> key(WorldId world, std::uint32_t level) {
    return {worlds_.merge(world, {level}), level};
  }

  Worlds& worlds_;
  std::uint32_t levels_;
  absl::flat_hash_map<std::pair<WorldId, std::uint32_t>, SituationId> places_;
  IdVector<SituationId, WorldId> first_seen_;
};

}  // namespace intrigue
