#include "search/landmark_cut.hpp"

#include <algorithm>
#include <numeric>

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
    : goal_(graph.goal), costs_(graph.fact_count), ready_(graph.rules.size()), in_zone_(graph.fact_count) {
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
  actions_.reserve(graph.rules.size());
  fresh_rules_.reserve(graph.rules.size());
  for (const RelaxedGraph::Rule& rule : graph.rules) {
    actions_.push_back(rule.action);
    fresh_rules_.push_back(
        {static_cast<std::uint32_t>(rule.needs.size()), rule.action == no_action ? 0U : 1U, RelaxedGraph::impossible});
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
      for (const std::uint32_t number : needed_by_[fact]) {
        Rule& rule = rules_[number];
        if (--rule.missing != 0) continue;
        rule.support = fact;
        ready_[number] = layer == 0 ? 1 : 0;
        for (const Fact gift : gives_[number]) {
          if (costs_[gift] <= layer + rule.cost) continue;
          costs_[gift] = layer + rule.cost;
          (rule.cost == 0 ? open_ : later_).push_back(gift);
        }
      }
    }
    open_.swap(later_);
  }
}

void LandmarkCut::find_cut() {
  cut_.clear();
  open_.assign(1, goal_);
  in_zone_[goal_] = 1;
  for (std::size_t at = 0; at < open_.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows.
    for (const std::uint32_t number : given_by_[open_[at]]) {
      const Rule& rule = rules_[number];
      if (rule.missing != 0 || in_zone_[rule.support] != 0) continue;
      if (rule.cost != 0) {
        cut_.push_back(number);
      } else {
        in_zone_[rule.support] = 1;
        open_.push_back(rule.support);
      }
    }
  }
  std::erase_if(cut_, [&](std::uint32_t number) { return in_zone_[rules_[number].support] != 0; });
  for (const Fact fact : open_) in_zone_[fact] = 0;
}

// Finds the rule's dearest fact again, and lowers the cost of what it gives.
void LandmarkCut::lower(std::uint32_t number) {
  Rule& rule = rules_[number];
  for (const Fact need : needs_[number]) {
    if (costs_[need] > costs_[rule.support]) rule.support = need;
  }
  const std::uint32_t cost = costs_[rule.support] + rule.cost;
  for (const Fact gift : gives_[number]) {
    if (costs_[gift] <= cost) continue;
    costs_[gift] = cost;
    open_.push_back(gift);
  }
}

std::optional<std::uint32_t> LandmarkCut::count(std::span<const Fact> start, std::vector<ActionId>& helpful) {
  rules_ = fresh_rules_;
  explore(start);
  if (costs_[goal_] == far) return {};
  std::uint32_t landmarks = 0;
  for (; costs_[goal_] > 0; ++landmarks) {
    find_cut();
    open_.clear();
    for (const std::uint32_t number : cut_) {
      if (rules_[number].cost == 0) continue;
      rules_[number].cost = 0;
      if (ready_[number] != 0) helpful.push_back(actions_[number]);
      lower(number);
    }
    for (std::size_t at = 0; at < open_.size(); ++at) {  // NOLINT(modernize-loop-convert): it grows.
      const Fact fact = open_[at];
      for (const std::uint32_t number : needed_by_[fact]) {
        if (rules_[number].support == fact) lower(number);
      }
    }
  }
  return landmarks;
}

bool LandmarkCut::reaches(std::span<const Fact> start, std::span<const ActionId> actions) {
  rules_ = fresh_rules_;
  for (std::size_t number = 0; number < rules_.size(); ++number) {
    if (rules_[number].cost != 0 && !std::ranges::binary_search(actions, actions_[number])) ++rules_[number].missing;
  }
  explore(start);
  return costs_[goal_] != far;
}

std::size_t LandmarkCut::bytes() const {
  return 2 * (bytes_of(needs_.items) + bytes_of(gives_.items)) + 4 * bytes_of(fresh_rules_) + 5 * bytes_of(costs_);
}

}  // namespace intrigue
