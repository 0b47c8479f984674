// search/frontier.hpp: looks for any story, most promising step first.
//
// Finding a reason is cheap and proving that there is none is dear, so a step gets a little effort when it comes up,
// and goes back with a penalty and a larger allowance if that is not enough.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "intrigue/search/situations.hpp"
#include "intrigue/search/workshop.hpp"
#include "search/novelty.hpp"

namespace intrigue {

class Frontier {
 public:
  /// `lenient` takes every step that might be explained, so that running out of steps proves more.
  enum class Rigour : std::uint8_t { exact, lenient };

  Frontier(Workshop& shop, Horizon horizon, Rigour rigour, std::uint64_t seed);

  /// Deals with one step. `yes` once there is a story, `no` once there can be none, and nothing if the slice ended.
  std::optional<Answer> advance();
  /// The same for as many steps as it takes. `unknown` once the meter has counted that much effort.
  std::optional<Answer> search_until(std::uint64_t effort);
  [[nodiscard]] const std::vector<ActionId>& story() const { return story_; }
  /// Whether a `no` holds only for stories of up to `most_story_steps`.
  [[nodiscard]] bool cut_short() const { return cut_short_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  enum class EdgeId : std::uint32_t {};
  static constexpr EdgeId no_edge{UINT32_MAX};
  /// No one order suits all problems, so two queues take turns. `balanced` is weighted A*, and tries every step in the
  /// end. `novel_first` is greedy: it follows characters' plans through, and looks for reasons only eagerly.
  enum Order : std::uint8_t { balanced, novel_first, order_count };

  struct Node {
    EdgeId arrival;
    std::uint32_t depth;
    /// What someone who has acted expects to follow, last step first.
    absl::InlinedVector<ActionId, 4> expected{};
  };
  struct Edge {
    SituationId from;
    MoveId move;
    /// A lower bound on the steps that must follow it.
    std::uint32_t distance;
    /// How often it has been put in the queues. Older entries are stale.
    std::uint8_t version = 0;
    std::uint8_t tries = 0;
    bool measured = false;
    bool novel = true;
    /// It is next in the plan that led here.
    bool expected = false;
    /// An eager search found no reason for it.
    bool obscure = false;
  };
  struct Entry {
    std::uint64_t rank;
    EdgeId edge;
    std::uint8_t version;
    friend bool operator<(const Entry& a, const Entry& b) {
      return a.rank != b.rank ? a.rank > b.rank : a.edge > b.edge;
    }
  };
  struct Queue {
    std::vector<Entry> heap;
    std::uint64_t effort = 0;
  };

  void expand(SituationId situation);
  void enqueue(EdgeId id);
  [[nodiscard]] std::uint64_t cost(const Edge& edge, Order order) const;
  EdgeId pop();
  /// Whether the edge is worth explaining now. If not, it has been dropped or put back.
  bool screen(EdgeId id);
  bool fits(std::uint32_t length);
  Answer take(EdgeId id, Moment arrival);
  Node node_after(EdgeId id);

  Workshop& shop_;
  Horizon horizon_;
  Rigour rigour_;
  std::uint64_t seed_;
  TargetId target_;
  Situations situations_;
  Novelty novelty_;
  IdVector<SituationId, Node> nodes_;
  IdVector<EdgeId, Edge> edges_;
  /// How often a reason for each action has been sought in vain, anywhere.
  IdVector<ActionId, std::uint32_t> failures_;
  std::array<Queue, order_count> queues_;
  Order turn_ = balanced;
  EdgeId current_ = no_edge;
  /// The effort at which the current edge was taken up.
  std::uint64_t began_ = 0;
  /// The cost that the edge last taken from a queue had there.
  std::uint64_t assumed_ = 0;
  Attempt attempt_;
  bool cut_short_ = false;
  std::vector<ActionId> story_;
};

}  // namespace intrigue
