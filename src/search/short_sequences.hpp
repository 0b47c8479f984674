// search/short_sequences.hpp: the sequences that might be shorter stories.
#pragma once

#include <deque>

#include "search/atlas.hpp"
#include "search/prover.hpp"

namespace intrigue {

/// The sequences of at most `room` steps. Atlases prune them sharply, but may cost more than they save, so they are
/// drawn on the side, with as much work as the rest of the search gets. The first has no beliefs, the next has those
/// of the characters who must learn something for the goal to be reached, and the last has everyone's.
class ShortSequences final : public Family {
 public:
  ShortSequences(Workshop& shop, Horizon horizon, std::uint32_t most_room);

  void list(WorldId world, std::uint32_t room, std::vector<Option>& out) override;
  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] std::uint64_t work() const { return shop_.meter.effort() + shop_.worlds.size(); }
  void draw_atlases();

  Workshop& shop_;
  Horizon horizon_;
  TargetId target_;
  std::deque<Atlas> atlases_;
  /// How many of them are complete.
  std::size_t drawn_ = 0;
  /// The work at which the atlases have had their half.
  std::uint64_t matched_;
};

}  // namespace intrigue
