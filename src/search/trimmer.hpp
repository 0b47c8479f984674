// search/trimmer.hpp: removes needless steps from a valid story.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "search/prover.hpp"

namespace intrigue {

/// The strict subsequences of a story that are executable and reach the goal. Room is twice the steps that have not
/// been passed, plus 1 once a step has been left out.
class Subsequences final : public Family {
 public:
  Subsequences(Workshop& shop, Horizon horizon, std::vector<ActionId> story);

  /// Works out which there are. False if the slice ended first.
  bool survey();
  [[nodiscard]] bool empty() const { return leads_to_goal_.empty() && !ends_early_; }
  [[nodiscard]] std::uint32_t first_room() const { return 2 * static_cast<std::uint32_t>(story_.size()); }
  void list(WorldId world, std::uint32_t room, std::vector<Option>& out) override;
  [[nodiscard]] std::size_t bytes() const { return bytes_of(places_) + bytes_of(seen_) + bytes_of(leads_to_goal_); }

 private:
  /// A surface that some strict subsequence of the first `passed` steps leads to.
  using Place = std::pair<SurfaceId, std::uint32_t>;

  void discover(Place place);
  /// Whether taking step `at` from `surface`, with one left out, can lead to the goal.
  bool is_promising(SurfaceId after, std::uint32_t at);

  Workshop& shop_;
  TargetId target_;
  std::vector<ActionId> story_;
  /// Where the whole story stands before each step.
  std::vector<SurfaceId> path_;
  bool ends_early_ = false;
  /// In order of `passed`.
  std::vector<Place> places_;
  std::size_t expanded_ = 0;
  std::uint32_t layer_ = 0;
  std::size_t judged_ = 0;
  absl::flat_hash_set<Place> seen_;
  absl::flat_hash_set<Place> leads_to_goal_;
};

class Trimmer {
 public:
  Trimmer(Workshop& shop, Horizon horizon, std::vector<ActionId> story)
      : shop_(shop), horizon_(horizon), story_(std::move(story)) {}

  /// `yes` once no strict subsequence of `story` is valid, `unknown` if that takes more effort for one step than
  /// `patience`, and nothing if the slice ended first.
  std::optional<Answer> advance(std::uint64_t patience = Meter::unbounded);
  /// Valid at all times.
  [[nodiscard]] const std::vector<ActionId>& story() const { return story_; }
  [[nodiscard]] std::size_t bytes() const {
    return (family_ ? family_->bytes() : 0) + (prover_ ? prover_->bytes() : 0);
  }

 private:
  Workshop& shop_;
  Horizon horizon_;
  std::vector<ActionId> story_;
  std::optional<Subsequences> family_;
  std::optional<Prover> prover_;
};

}  // namespace intrigue
