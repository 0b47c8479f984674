// search/space.hpp: measures a story space, depth by depth.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "intrigue/ground/ground.hpp"
#include "intrigue/search/options.hpp"

namespace intrigue {

struct SpaceOptions {
  /// The longest sequences to count, up to `most_story_steps`. It takes the place of the author limit.
  std::uint32_t depth = 3;
  /// The goal, limits, budget and belief model. Limits left out are character 5 and epistemic 2.
  SearchOptions search{};
  /// If false, no reason is looked for, and `explained` and `goals` stay empty.
  bool explain = true;
  /// Keep the graph. Every edge in it is explained or refuted, so `history` merges less.
  bool keep_graph = false;
};

/// Counts are exact, in decimal digits: they soon outgrow every integer type.
struct SpaceDepth {
  std::uint32_t depth = 0;
  std::string sequences;  ///< Executable, of exactly this length.
  std::string explained;  ///< Those with every step explained.
  std::string goals;      ///< Those of them that end at the goal, minimal or not.
  /// The rest are totals for all depths so far. `nodes` are those that stand for the sequences.
  std::uint64_t nodes = 0;
  std::uint64_t worlds = 0;  ///< Every node that the model holds, those inside minds included.
  std::chrono::nanoseconds time{0};
  std::size_t bytes = 0;
};

/// Node 0 is the start. The nodes first reached at the last depth have no edges out.
struct SpaceGraph {
  struct Node {
    std::uint32_t depth;  ///< Of the shortest sequence that reaches it.
    double utility;       ///< The author's; NaN for `?`.
    bool goal;
  };
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    std::string action;
    /// Empty if no reason was looked for.
    std::optional<bool> explained;
  };
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

struct Space {
  /// From depth 0. If the budget ran out, those that were finished.
  std::vector<SpaceDepth> depths{};
  SpaceGraph graph{};
  Shortfall shortfall = Shortfall::none;
  std::optional<Diagnostic> error{};
  Limits limits{};
  double goal = 0;
  SearchStats stats{};

  [[nodiscard]] bool complete() const { return shortfall == Shortfall::none && !error; }
};

[[nodiscard]] Space measure_space(const GroundProblemPtr& problem, const SpaceOptions& options);

/// The table, with a row for each depth. Each ends in a newline.
[[nodiscard]] std::string to_text(const std::vector<SpaceDepth>& depths);
[[nodiscard]] std::string to_csv(const std::vector<SpaceDepth>& depths);
/// An array of objects. Counts are JSON integers of any size.
[[nodiscard]] std::string to_json(const std::vector<SpaceDepth>& depths);

[[nodiscard]] std::string to_graphml(const SpaceGraph& graph);
[[nodiscard]] std::string to_dot(const SpaceGraph& graph);

}  // namespace intrigue
