#include "play/replanner.hpp"

#include <cmath>
#include <limits>

namespace intrigue::play {
namespace {

/// A plan with a needless step is still a good one, so trimming is not pressed.
constexpr std::uint64_t trimming_patience = 800;
/// Better endings share this fraction of the effort. A utility may have no top, so they are counted too.
constexpr std::uint64_t improvement_share = 4;
constexpr int most_improvements = 8;

}  // namespace

Replanner::Replanner(Workshop& shop, const Task& task)
    : shop_(shop), task_(task), ends_at_(shop.meter.effort() + task.effort) {
  shop.player_waits = true;
  if (task.ending) aim_above(*task.ending);
}

bool Replanner::advance() {
  while (improvements_ <= most_improvements) {
    if (!trimmer_) {
      if (!frontier_) frontier_ = std::make_unique<Frontier>(shop_, task_.horizon, Frontier::Rigour::exact, task_.seed);
      const std::optional<Answer> found = frontier_->search_until(ends_at_);
      if (!found) return false;
      const std::unique_ptr<Frontier> finished = std::move(frontier_);
      if (found != Answer::yes) {
        if (give_up(found == Answer::no && !finished->cut_short())) continue;
        break;
      }
      trimmer_ = std::make_unique<Trimmer>(shop_, task_.horizon, finished->story());
    }
    if (!trimmer_->advance(trimming_patience)) return false;
    adopt();
  }
  return true;
}

void Replanner::adopt() {
  if (improvements_++ == 0) ends_at_ = shop_.meter.effort() + task_.effort / improvement_share;
  plan_ = trimmer_->story();
  trimmer_.reset();
  WorldId world = shop_.start.world;
  for (const ActionId step : plan_) world = shop_.worlds.next(world, step);
  ending_ = shop_.worlds.utility(world, nobody);
  aim_above(ending_);
}

void Replanner::aim_above(double ending) {
  shop_.least_utility = std::nextafter(ending, std::numeric_limits<double>::infinity());
}

bool Replanner::give_up(bool is_proved) {
  if (!plan_.empty()) return false;
  if (!shop_.player_waits || shop_.player == nobody) {
    is_hopeless_ = is_proved;
    return false;
  }
  needs_player_ = is_proved;
  shop_.player_waits = false;
  ends_at_ = shop_.meter.effort() + task_.effort;
  return task_.may_need_player;
}

}  // namespace intrigue::play
