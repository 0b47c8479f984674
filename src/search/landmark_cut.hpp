// search/landmark_cut.hpp: counts disjoint sets of actions of which every plan must use one.
//
// This is the landmark-cut heuristic of Helmert and Domshlak (2009), made cheaper in two ways. The cut is every
// reachable rule that enters the goal zone, with no forward pass. And facts are costed once, not after each cut, since
// any choice of a rule's dearest fact gives a true landmark.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/relaxed_graph.hpp"

namespace intrigue {

class LandmarkCut {
 public:
  using Fact = RelaxedGraph::Fact;

  explicit LandmarkCut(const RelaxedGraph& graph);

  /// The number of landmarks, or nothing if the goal cannot be reached. Appends to `helpful` those of their actions
  /// that may be possible now.
  std::optional<std::uint32_t> count(std::span<const Fact> start, std::vector<ActionId>& helpful);
  /// Whether the goal can be reached with only these actions, which must be ascending.
  bool reaches(std::span<const Fact> start, std::span<const ActionId> actions);

  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr std::uint32_t far = 1U << 30U;

  /// Lists of numbers, end to end.
  struct Lists {
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> items;
    std::span<const std::uint32_t> operator[](std::uint32_t at) const {
      return {items.data() + starts[at], items.data() + starts[at + 1]};
    }
    [[nodiscard]] Lists inverse(std::uint32_t count) const;
  };
  /// What is known of a fact while cutting.
  enum class Mark : std::uint8_t { none, in_zone, free };

  void explore(std::span<const Fact> start);
  void find_cut();
  /// Marks what the rule gives, and all that follows, if it costs nothing and needs only free facts.
  void spread(std::uint32_t rule);

  Fact goal_;
  Lists needs_, gives_, needed_by_, given_by_;
  std::vector<ActionId> actions_;
  std::vector<std::uint32_t> need_counts_;
  std::vector<std::uint8_t> prices_;

  /// For each rule: how many of its needs are out of reach, and whether it still costs a step.
  std::vector<std::uint32_t> missing_;
  std::vector<std::uint8_t> unpaid_;
  std::vector<std::uint32_t> costs_;
  std::vector<Mark> marks_;
  std::vector<Fact> open_, later_;
  std::vector<std::uint32_t> cut_;
};

}  // namespace intrigue
