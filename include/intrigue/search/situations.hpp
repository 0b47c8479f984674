// search/situations.hpp: gives one id to the moments that a story cannot tell apart.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <tuple>
#include <utility>

#include "intrigue/search/commitment.hpp"

namespace intrigue {

enum class SituationId : std::uint32_t {};

/// Worlds are compared a level at a time, and only as deep as it takes to tell them apart.
class Situations {
 public:
  Situations(Worlds& worlds, std::uint32_t levels) : worlds_(worlds), levels_(levels) {}

  /// The moment's situation, and whether it is new. Ids count up from 0.
  std::pair<SituationId, bool> find(Moment moment) {
    for (std::uint32_t level = 0;; ++level) {
      const auto [place, is_new] = places_.try_emplace(key(moment, level), id_at<SituationId>(first_seen_.size()));
      if (is_new) return {first_seen_.add(moment), true};
      const SituationId rival = place->second;
      if (rival == divided) continue;
      if (level == levels_ || first_seen_[rival].world == moment.world) return {rival, false};
      place->second = divided;
      places_.emplace(key(first_seen_[rival], level + 1), rival);
    }
  }

  /// The first that was found in it.
  [[nodiscard]] Moment moment(SituationId situation) const { return first_seen_[situation]; }
  [[nodiscard]] WorldId world(SituationId situation) const { return first_seen_[situation].world; }
  [[nodiscard]] std::size_t size() const { return first_seen_.size(); }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(places_) + bytes_of(first_seen_); }

 private:
  /// Several worlds agree this far.
  static constexpr SituationId divided{UINT32_MAX};

  using Key = std::tuple<WorldId, IntentionsId, std::uint32_t>;
  Key key(Moment moment, std::uint32_t level) {
    return {worlds_.merge(moment.world, {level}), moment.intentions, level};
  }

  Worlds& worlds_;
  std::uint32_t levels_;
  absl::flat_hash_map<Key, SituationId> places_;
  IdVector<SituationId, Moment> first_seen_;
};

}  // namespace intrigue
