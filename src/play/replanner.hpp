// play/replanner.hpp: looks for the best ending from where a game stands.
//
// Effort steers this search, so it must begin with empty memos, or a loaded game would go another way.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/frontier.hpp"
#include "search/trimmer.hpp"

namespace intrigue::play {

/// An ending that needs no action of the player's is preferred to any that does.
class Replanner {
 public:
  struct Task {
    Horizon horizon;
    std::uint64_t seed;
    std::uint64_t effort;
    /// Whether to go on to the endings that need the player.
    bool may_need_player;
    /// The ending to beat, if there is a plan already.
    std::optional<double> ending;
  };

  Replanner(Workshop& shop, const Task& task);

  /// False if the slice ended first.
  bool advance();

  /// Empty if none was found.
  [[nodiscard]] const std::vector<ActionId>& plan() const { return plan_; }
  [[nodiscard]] double ending() const { return ending_; }
  /// Proved: there is no ending without the player; or none at all.
  [[nodiscard]] bool needs_player() const { return needs_player_; }
  [[nodiscard]] bool is_hopeless() const { return is_hopeless_; }
  [[nodiscard]] std::size_t bytes() const {
    return (frontier_ ? frontier_->bytes() : 0) + (trimmer_ ? trimmer_->bytes() : 0);
  }

 private:
  /// Takes the trimmed story, and aims above it.
  void adopt();
  void aim_above(double ending);
  /// Whether there is another search to try.
  bool give_up(bool is_proved);

  Workshop& shop_;
  Task task_;
  std::uint64_t ends_at_;
  int improvements_ = 0;
  std::unique_ptr<Frontier> frontier_;
  std::unique_ptr<Trimmer> trimmer_;
  std::vector<ActionId> plan_;
  double ending_ = 0;
  bool needs_player_ = false;
  bool is_hopeless_ = false;
};

}  // namespace intrigue::play
