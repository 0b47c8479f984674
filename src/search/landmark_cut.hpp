// search/landmark_cut.hpp: counts disjoint sets of actions of which every plan must use one.
//
// This is the landmark-cut heuristic of Helmert and Domshlak (2009). We leave out its forward pass, and take as the
// cut every reachable rule that enters the goal zone.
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
  struct Rule {
    std::uint32_t missing;
    std::uint32_t cost;
    /// The dearest fact that it needs.
    Fact support;
  };

  void explore(std::span<const Fact> start);
  void find_cut();
  void lower(std::uint32_t rule);

  Fact goal_;
  Lists needs_, gives_, needed_by_, given_by_;
  std::vector<ActionId> actions_;
  std::vector<Rule> fresh_rules_;

  std::vector<Rule> rules_;
  std::vector<std::uint32_t> costs_;
  std::vector<std::uint8_t> ready_, in_zone_;
  std::vector<Fact> open_, later_;
  std::vector<std::uint32_t> cut_;
};

}  // namespace intrigue
