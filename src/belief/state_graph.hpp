// belief/state_graph.hpp: whole states joined by belief edges, stored once up to bisimulation.
//
// This is the model of Shirvani, Ware and Farrell (2017): exact at every depth, cycles included.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "intrigue/belief/worlds.hpp"

namespace intrigue {

/// A world with more distinct minds than this, made by triggers in one pass, counts as endless.
inline constexpr std::size_t most_swept_minds = 300'000;

class StateGraph {
 public:
  /// The view under which `Worlds` remembers a node's state. No signature has depth 0.
  static constexpr std::uint32_t whole_view = 0;

  explicit StateGraph(Worlds& worlds) : worlds_(worlds) {}

  /// The one state that agrees with `world` in all minds.
  WorldId state_of(WorldId world);
  /// The state once triggers have run in all minds, in whatever direction they carry information.
  WorldId settle(WorldId world);
  [[nodiscard]] bool known_settled(WorldId world) const { return settled_.contains(world); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  using Kind = Worlds::Kind;
  /// The states of one cycle are numbered consecutively.
  struct Cycle {
    std::uint32_t first;
    std::uint32_t size;
  };

  [[nodiscard]] WorldId known_state(WorldId world) const;
  bool is_settled(WorldId state);
  /// Lists in `open_` the nodes inside `world` whose state is unknown. False if they might never run out.
  bool gather(WorldId world);
  void resolve_gathered();
  void resolve(std::span<const std::uint32_t> component);
  /// Whether the component is an unrolling of a cycle that it points into.
  bool fold_into_target(std::span<const std::uint32_t> component);
  bool fold_onto(std::uint32_t member, WorldId state);
  void intern_cycle(std::span<const std::uint32_t> component);
  /// Numbers the component's bisimulation classes, in an order that depends only on their content. Returns how many.
  std::uint32_t colour(std::span<const std::uint32_t> component);
  [[nodiscard]] std::span<std::uint32_t> row(std::uint32_t member) { return {&rows_[member * width_], width_}; }

  Worlds& worlds_;
  std::size_t width_ = worlds_.problem().character_count() + 1;
  enum class CycleId : std::uint32_t {};
  Interner<CycleId, std::uint32_t> cycle_shapes_;
  IdVector<CycleId, Cycle> cycles_;
  absl::flat_hash_map<WorldId, Cycle> cycle_of_;
  absl::flat_hash_set<WorldId> settled_;

  // The nodes being resolved. A row is a `ValuesId`, then for each character a state or an `inner` position.
  std::vector<WorldId> open_;
  IdVector<WorldId, std::uint32_t> position_;
  std::vector<std::uint32_t> rows_;
  std::vector<WorldId> resolved_;
  std::vector<std::uint32_t> colours_;
};

}  // namespace intrigue
