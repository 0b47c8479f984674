// search/reviser.hpp: turns a valid story into a minimal one, not always by trimming it.
//
// To prove a step needed is to prove that something else has no reason without it. That is far dearer for some stories
// than for others, so when it drags, we look for another story. The memos keep the work done on each.
#pragma once

#include <optional>
#include <vector>

#include "search/frontier.hpp"
#include "search/trimmer.hpp"

namespace intrigue {

class Reviser {
 public:
  Reviser(Workshop& shop, Horizon horizon, std::vector<ActionId> story, std::uint64_t seed);

  /// True once `story` is minimal; false if the slice ended first.
  bool advance();
  /// Valid at all times.
  [[nodiscard]] const std::vector<ActionId>& story() const { return trimmer_->story(); }
  [[nodiscard]] std::size_t bytes() const { return trimmer_->bytes() + (frontier_ ? frontier_->bytes() : 0); }

 private:
  /// False if the slice ended first.
  bool look_for_another();

  Workshop& shop_;
  Horizon horizon_;
  std::uint64_t seed_;
  /// The effort that each search for another story gets: what the first story took.
  std::uint64_t search_allowance_;
  std::uint64_t search_ends_at_ = 0;
  std::uint32_t drafts_ = 0;
  std::unique_ptr<Trimmer> trimmer_;
  std::unique_ptr<Frontier> frontier_;
};

}  // namespace intrigue
