#include "search/landmark_cut.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "intrigue/belief/interner.hpp"

namespace intrigue {

LandmarkCut::Lists LandmarkCut::Lists::inverse(std::uint32_t count) const {
  Lists result{std::vector<std::uint32_t>(count + 1), std::vector<std::uint32_t>(items.size())};
  for (const std::uint32_t item : items) ++result.starts[item];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  for (auto at = static_cast<std::uint32_t>(starts.size() - 1); at-- > 0;) {
    for (const std::uint32_t item : (*this)[at]) result.items[--result.starts[item]] = at;
  }
  return result;
}

LandmarkCut::LandmarkCut(const RelaxedGraph& graph)
    : goal_(graph.goal), costs_(graph.fact_count), marks_(graph.fact_count) {
  const auto pack = [&](RelaxedGraph::Facts RelaxedGraph::Rule::*facts) {
    Lists lists;
    lists.starts.reserve(graph.rules.size() + 1);
    lists.items.reserve(graph.rules.size() * 4);
    lists.starts.push_back(0);
    for (const RelaxedGraph::Rule& rule : graph.rules) {
      lists.items.insert(lists.items.end(), (rule.*facts).begin(), (rule.*facts).end());
      lists.starts.push_back(static_cast<std::uint32_t>(lists.items.size()));
    }
    return lists;
  };
  needs_ = pack(&RelaxedGraph::Rule::needs);
  gives_ = pack(&RelaxedGraph::Rule::gives);
  needed_by_ = needs_.inverse(graph.fact_count);
  given_by_ = gives_.inverse(graph.fact_count);
  for (const RelaxedGraph::Rule& rule : graph.rules) {
    actions_.push_back(rule.action);
    need_counts_.push_back(static_cast<std::uint32_t>(rule.needs.size()));
    prices_.push_back(rule.action == no_action ? 0 : 1);
  }
  open_.reserve(graph.fact_count);
  later_.reserve(graph.fact_count);
}

// Gives each fact the cost of its cheapest rule, and each rule that of its dearest fact, a layer at a time.
void LandmarkCut::explore(std::span<const Fact> start) {
  std::ranges::fill(costs_, far);
  open_.assign(start.begin(), start.end());
  for (const Fact fact : start) costs_[fact] = 0;
  for (std::uint32_t layer = 0; !open_.empty(); ++layer) {
    later_.clear();
    for (std::size_t at = 0; at < open_.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows.
      const Fact fact = open_[at];
      if (costs_[fact] != layer) continue;
      for (const std::uint32_t rule : needed_by_[fact]) {
        if (--missing_[rule] != 0) continue;
        const std::uint32_t cost = layer + prices_[rule];
        for (const Fact gift : gives_[rule]) {
          if (costs_[gift] <= cost) continue;
          costs_[gift] = cost;
          (cost == layer ? open_ : later_).push_back(gift);
        }
      }
    }
    open_.swap(later_);
  }
}

void LandmarkCut::find_cut() {
  const auto is_in_zone = [&](Fact fact) { return marks_[fact] == Mark::in_zone; };
  cut_.clear();
  open_.assign(1, goal_);
  marks_[goal_] = Mark::in_zone;
  for (std::size_t at = 0; at < open_.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows.
    for (const std::uint32_t rule : given_by_[open_[at]]) {
      if (missing_[rule] != 0 || std::ranges::any_of(needs_[rule], is_in_zone)) continue;
      if (unpaid_[rule] != 0) {
        cut_.push_back(rule);
        continue;
      }
      const Fact dearest =
          std::ranges::max(needs_[rule], {}, [&](Fact need) { return marks_[need] == Mark::free ? 0 : costs_[need]; });
      marks_[dearest] = Mark::in_zone;
      open_.push_back(dearest);
    }
  }
  std::erase_if(cut_, [&](std::uint32_t rule) { return std::ranges::any_of(needs_[rule], is_in_zone); });
  for (const Fact fact : open_) marks_[fact] = Mark::none;
}

void LandmarkCut::spread(std::uint32_t rule) {
  const auto apply = [&](std::uint32_t paid) {
    if (!std::ranges::all_of(needs_[paid], [&](Fact need) { return marks_[need] == Mark::free; })) return;
    for (const Fact gift : gives_[paid]) {
      if (std::exchange(marks_[gift], Mark::free) != Mark::free) open_.push_back(gift);
    }
  };
  open_.clear();
  for (apply(rule); !open_.empty();) {
    const Fact fact = open_.back();
    open_.pop_back();
    for (const std::uint32_t next : needed_by_[fact]) {
      if (unpaid_[next] == 0) apply(next);
    }
  }
}

std::optional<std::uint32_t> LandmarkCut::count(std::span<const Fact> start, std::vector<ActionId>& helpful) {
  missing_ = need_counts_;
  explore(start);
  if (costs_[goal_] == far) return {};
  unpaid_ = prices_;
  std::ranges::transform(costs_, marks_.begin(),
                         [](std::uint32_t cost) { return cost == 0 ? Mark::free : Mark::none; });
  std::uint32_t landmarks = 0;
  for (; marks_[goal_] != Mark::free; ++landmarks) {
    find_cut();
    for (const std::uint32_t rule : cut_) {
      if (std::exchange(unpaid_[rule], 0) == 0) continue;
      if (std::ranges::all_of(needs_[rule], [&](Fact need) { return costs_[need] == 0; })) {
        helpful.push_back(actions_[rule]);
      }
      spread(rule);
    }
  }
  return landmarks;
}

bool LandmarkCut::reaches(std::span<const Fact> start, std::span<const ActionId> actions) {
  missing_ = need_counts_;
  for (std::size_t rule = 0; rule < missing_.size(); ++rule) {
    if (prices_[rule] != 0 && !std::ranges::binary_search(actions, actions_[rule])) ++missing_[rule];
  }
  explore(start);
  return costs_[goal_] != far;
}

std::size_t LandmarkCut::bytes() const {
  return 2 * (bytes_of(needs_.items) + bytes_of(gives_.items)) + 6 * bytes_of(actions_) + 5 * bytes_of(costs_);
}

}  // namespace intrigue
