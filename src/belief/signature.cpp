// belief/signature.cpp: gives one id to worlds that agree down to a depth.
#include "intrigue/belief/worlds.hpp"

namespace intrigue {

WorldId Worlds::known_merge(WorldId world, std::uint32_t view) const {
  const Node& node = nodes_[world];
  if (node.merged_view == view || node.merged_view == unset) return node.merged;
  const auto known = merges_.find(std::pair{world, view});
  return known != merges_.end() ? known->second : no_world;
}

void Worlds::set_merge(WorldId world, std::uint32_t view, WorldId merged) {
  Node& node = nodes_[world];
  if (node.merged_view == unset) {
    node.merged_view = view;
    node.merged = merged;
  } else if (node.merged_view != view) {
    merges_.emplace(std::pair{world, view}, merged);
  }
}

WorldId Worlds::state_with(std::span<const std::uint32_t> shape) {
  const auto values = id_at<ValuesId>(shape[0]);
  if (index(values) < consensus_.size()) {
    const auto agrees = [&](std::uint32_t believed) { return believed == index(consensus_[values]); };
    if (consensus_[values] != no_world && std::ranges::all_of(shape.subspan(1), agrees)) return consensus_[values];
  }
  const auto [id, is_new] = shapes_.intern(shape);
  if (is_new) {
    const WorldId state = add({{.kind = Kind::state}, values, values});
    nodes_[state].first_belief = static_cast<std::uint32_t>(beliefs_.size());
    for (const std::uint32_t believed : shape.subspan(1)) beliefs_.push_back(id_at<WorldId>(believed));
    states_.push_back(state);
    ++state_count_;
  }
  return states_[id];
}

WorldId Worlds::consensus(ValuesId values) {
  if (index(values) >= consensus_.size()) consensus_.resize(valuations_.size() + 64, no_world);
  if (consensus_[values] == no_world) {
    consensus_[values] = add({{.kind = Kind::state}, values, values});
    nodes_[consensus_[values]].first_belief = itself;
    ++state_count_;
  }
  return consensus_[values];
}

bool Worlds::turns_out_consensus(WorldId world) {
  for (std::uint32_t who = 0; who < problem_.character_count(); ++who) {
    if (belief(world, id_at<CharacterId>(who)) != world) return false;
  }
  nodes_[world].first_belief = itself;
  return true;
}

// Below the cut, everyone agrees with the last world that was kept.
WorldId Worlds::signature(WorldId world, std::uint32_t depth, CharacterId owner) {
  if (depth == 0 || nodes_[world].first_belief == itself) return consensus(values(world));
  const std::uint32_t count = problem_.character_count();
  const std::uint32_t read_depth = problem_.read_depth;
  if (depth <= read_depth) owner = nobody;
  const std::uint32_t view = depth * (count + 1) + (owner == nobody ? count : index(owner));
  if (const WorldId known = known_merge(world, view); known != no_world) return known;
  if (depth > 1 && turns_out_consensus(world)) return consensus(values(world));

  absl::InlinedVector<std::uint32_t, 16> shape{index(values(world))};
  for (std::uint32_t number = 0; number < count; ++number) {
    const auto who = id_at<CharacterId>(number);
    const std::uint32_t kept = who == owner ? read_depth : depth;
    if (kept == 0) {
      shape.push_back(index(consensus(values(world))));
    } else if (kept == 1 && known_belief(world, who) == no_world) {
      shape.push_back(index(consensus(draft_belief(world, who).values)));
    } else {
      shape.push_back(index(signature(belief(world, who), kept - 1, who)));
    }
  }
  const WorldId state = state_with(shape);
  set_merge(world, view, state);
  set_merge(state, view, state);
  return state;
}

}  // namespace intrigue
