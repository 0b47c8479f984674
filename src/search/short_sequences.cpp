#include "search/short_sequences.hpp"

namespace intrigue {
namespace {

/// The most work that an atlas gets at once, as a slice cannot end meanwhile.
constexpr std::uint64_t longest_turn = 4000;

}  // namespace

ShortSequences::ShortSequences(Workshop& shop, Horizon horizon, std::uint32_t most_room)
    : shop_(shop), horizon_(horizon), target_(shop.author_target(horizon)), matched_(work()) {
  std::vector<CharacterId> everyone;
  for (std::uint32_t who = 0; who < shop.problem.character_count(); ++who) everyone.push_back(id_at<CharacterId>(who));
  std::vector<std::vector<CharacterId>> casts{{}, shop.estimator.believers(target_), everyone};
  casts.erase(std::unique(casts.begin(), casts.end()), casts.end());
  for (std::vector<CharacterId>& cast : casts) {
    atlases_.emplace_back(shop, horizon, most_room, std::move(cast), atlases_.empty() ? nullptr : &atlases_.back());
  }
}

void ShortSequences::draw_atlases() {
  for (const std::uint64_t last = work() + longest_turn;
       drawn_ < atlases_.size() && matched_ < work() && work() < last;) {
    const std::uint64_t before = work();
    atlases_[drawn_].extend();
    matched_ += 2 * (work() - before);
    if (atlases_[drawn_].complete()) ++drawn_;
  }
}

std::size_t ShortSequences::bytes() const {
  std::size_t total = 0;
  for (const Atlas& atlas : atlases_) total += atlas.bytes();
  return total;
}

void ShortSequences::list(WorldId world, std::uint32_t room, std::vector<Option>& out) {
  draw_atlases();
  for (const MoveId move : atlases_.back().ways(world, room)) {
    const ActionId action = shop_.surfaces.action(move);
    // From the second atlas on, they know more than the estimate does.
    if (drawn_ < 2 && shop_.distance_after(target_, world, move) >= room) continue;
    if (shop_.may_agree(world, action, horizon_)) {
      out.push_back({action, shop_.surfaces.after(shop_.surfaces.of(world), move), room - 1});
    }
  }
}

}  // namespace intrigue
