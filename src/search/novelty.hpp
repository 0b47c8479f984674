// search/novelty.hpp: tells whether a world shows anything sooner than the search has seen it at the same progress.
//
// This is the width-1 novelty of Lipovetzky and Geffner (2017), over facts and over each character's wrong beliefs. It
// carries a search across the plateaus where the goal looks near but someone still lacks a reason.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "intrigue/belief/worlds.hpp"

namespace intrigue {

class Novelty {
 public:
  /// A world, how many steps led to it, and how many seem to be left.
  struct Sighting {
    WorldId world;
    std::uint32_t depth;
    std::uint32_t distance;
  };

  explicit Novelty(Worlds& worlds) : worlds_(worlds) {
    for (const Fluent& fluent : worlds.problem().fluents) fact_count_ += places(fluent);
  }

  [[nodiscard]] bool is_novel(const Sighting& sighting) { return compare(sighting, false); }
  void record(const Sighting& sighting) { compare(sighting, true); }
  [[nodiscard]] std::size_t bytes() const { return rows_.size() * row_size() * sizeof(std::uint16_t); }

 private:
  /// A wide fluent's values share this many places, and progress beyond this many kinds shares one row.
  static constexpr std::size_t wide_places = 61;
  static constexpr std::size_t most_rows = 256;

  static std::size_t places(const Fluent& fluent) { return fluent.wide() ? wide_places : fluent.domain.size(); }
  [[nodiscard]] std::size_t row_size() const { return fact_count_ * (worlds_.problem().character_count() + 1); }

  bool compare(const Sighting& sighting, bool remember) {
    const GroundProblem& problem = worlds_.problem();
    std::pair progress{Value::number(worlds_.utility(sighting.world, nobody)), sighting.distance};
    if (rows_.size() >= most_rows && !rows_.contains(progress)) progress = {};
    std::vector<std::uint16_t>& row = rows_[progress];
    row.resize(row_size(), UINT16_MAX);

    const Word* const real = worlds_.valuations()[worlds_.values(sighting.world)];
    bool novel = false;
    for (std::uint32_t mind = 0; mind <= problem.character_count() && (remember || !novel); ++mind) {
      const WorldId inner = mind == 0 ? sighting.world : worlds_.belief(sighting.world, id_at<CharacterId>(mind - 1));
      const Word* const words = worlds_.valuations()[worlds_.values(inner)];
      if (mind > 0 && words == real) continue;
      std::uint16_t* depths = row.data() + mind * fact_count_;
      for (const Fluent& fluent : problem.fluents) {
        const Word code = fluent.slot.get(words);
        std::uint16_t& soonest = depths[fluent.wide() ? code % wide_places : code];
        if (sighting.depth < soonest && (mind == 0 || code != fluent.slot.get(real))) {
          novel = true;
          if (remember) soonest = static_cast<std::uint16_t>(sighting.depth);
        }
        depths += places(fluent);
      }
    }
    return novel;
  }

  Worlds& worlds_;
  std::size_t fact_count_ = 0;
  /// For each author utility and distance: the least depth at which each mind has held each fact.
  absl::flat_hash_map<std::pair<Value, std::uint32_t>, std::vector<std::uint16_t>> rows_;
};

}  // namespace intrigue
