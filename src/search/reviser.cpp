#include "search/reviser.hpp"

#include <algorithm>
#include <utility>

namespace intrigue {
namespace {

/// The most effort for one step while trimming the first draft. It doubles with each draft.
constexpr std::uint64_t first_patience = 12'800;

}  // namespace

Reviser::Reviser(Workshop& shop, Horizon horizon, std::vector<ActionId> story, std::uint64_t seed)
    : shop_(shop),
      horizon_(horizon),
      seed_(seed),
      search_allowance_(shop.meter.effort()),
      trimmer_(std::make_unique<Trimmer>(shop, horizon, std::move(story))) {}

bool Reviser::advance() {
  while (!frontier_ || look_for_another()) {
    const std::optional<Answer> minimal = trimmer_->advance(first_patience << std::min(drafts_, 40U));
    if (minimal != Answer::unknown) return minimal.has_value();
    ++drafts_;
    search_ends_at_ = shop_.meter.effort() + search_allowance_;
    frontier_ = std::make_unique<Frontier>(shop_, horizon_, Frontier::Rigour::exact, seed_ + drafts_);
  }
  return false;
}

bool Reviser::look_for_another() {
  const std::optional<Answer> found = frontier_->search_until(search_ends_at_);
  if (!found) return false;
  if (found == Answer::yes) trimmer_ = std::make_unique<Trimmer>(shop_, horizon_, frontier_->story());
  frontier_.reset();
  return true;
}

}  // namespace intrigue
