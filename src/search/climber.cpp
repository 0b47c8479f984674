#include "search/climber.hpp"

#include <algorithm>

#include "search/ladder.hpp"

namespace intrigue {
namespace {

/// The effort that the first rung has to itself.
constexpr std::uint64_t head_start = 20'000;

}  // namespace

Climber::Climber(Workshop& shop, std::uint64_t seed) : shop_(shop), seed_(seed) {
  const std::vector<Limits> limits = ladder(shop);
  for (std::uint32_t height = 0; height < limits.size(); ++height) {
    rungs_.push_back({.limits = limits[height], .height = height, .effort = height == 0 ? 0 : head_start});
  }
  rungs_.back().decisive = covers_everything(shop, limits);
  if (!rungs_.back().decisive || rungs_.size() > 1) {
    rungs_.insert(rungs_.begin() + 1, Rung{shop.limits, Frontier::Rigour::lenient, 1, head_start / 2, true});
  }
  limits_ = limits[0];
}

std::optional<Answer> Climber::work(Rung& rung) {
  const std::uint64_t effort = shop_.meter.effort();
  if (!rung.frontier) {
    rung.frontier = std::make_unique<Frontier>(shop_, widest_horizon(shop_, rung.limits), rung.rigour, seed_);
  }
  const std::optional<Answer> answer = rung.frontier->advance();
  rung.effort += shop_.meter.effort() - effort;
  return answer;
}

std::optional<bool> Climber::advance() {
  while (!shop_.meter.must_pause()) {
    if (!mid_step_) {
      const auto share = [](const Rung& rung) { return rung.effort << rung.height; };
      turn_ = static_cast<std::size_t>(std::ranges::min_element(rungs_, {}, share) - rungs_.begin());
    }
    Rung& rung = rungs_[turn_];
    const std::optional<Answer> answer = work(rung);
    mid_step_ = !answer;
    if (!answer || answer == Answer::unknown || shop_.meter.halted()) continue;
    const bool exact = rung.rigour == Frontier::Rigour::exact;
    if (answer == Answer::yes && exact) {
      limits_ = rung.limits;
      story_ = rung.frontier->story();
      return true;
    }
    if (answer == Answer::no && rung.decisive && !rung.frontier->cut_short()) {
      limits_ = shop_.limits;
      return false;
    }
    if (exact) limits_ = rung.limits;
    cut_short_ = cut_short_ || rung.frontier->cut_short();
    rungs_.erase(rungs_.begin() + static_cast<std::ptrdiff_t>(turn_));
    if (rungs_.empty()) shop_.meter.halt(cut_short_ ? Shortfall::story_length : Shortfall::limits);
  }
  return {};
}

std::size_t Climber::bytes() const {
  std::size_t total = 0;
  for (const Rung& rung : rungs_) total += rung.frontier ? rung.frontier->bytes() : 0;
  return total;
}

}  // namespace intrigue
