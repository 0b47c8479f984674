// reference/heart.hpp: what a character expects and feels, and so what a plan is like for them, by listing every plan.
#pragma once

#include <array>
#include <compare>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "intrigue/search/feelings.hpp"
#include "reference/chart.hpp"
#include "reference/judge.hpp"

namespace intrigue::reference {

/// A character, at a belief level. Spots that go with one are in that character's beliefs.
struct Viewpoint {
  CharacterId who;
  int level = 1;

  friend auto operator<=>(const Viewpoint&, const Viewpoint&) = default;
};

using Features = std::array<double, feature_names.size()>;

/// Its arguments must outlive it. A span that the problem does not declare is 1.
class Heart {
 public:
  Heart(const Problem& problem, const Rules& rules, Chart& chart, const Task& task)
      : problem_(&problem), rules_(&rules), chart_(&chart), task_(task), plain_(rules, task) {}

  /// Every expected plan, after the empty route.
  [[nodiscard]] const std::vector<Route>& expected(Spot spot, Viewpoint view);
  /// By kind, then by character. No `prospect` is filled in, since any of several plans may serve.
  [[nodiscard]] std::vector<Emotion> emotions(Spot before, Spot after, Viewpoint view);
  [[nodiscard]] Features features(const Route& plan, Viewpoint view);

 private:
  /// The utility now, with the better and the worse ones that are expected.
  struct Outlook {
    double now;
    std::set<double> up{};
    std::set<double> down{};

    [[nodiscard]] double best() const { return up.empty() ? now : *up.rbegin(); }
    [[nodiscard]] double worst() const { return down.empty() ? now : *down.begin(); }
  };

  [[nodiscard]] bool is_plainly_explained(Spot spot, Move move, Viewpoint view, int budget);
  [[nodiscard]] const Outlook& outlook(Spot spot, Viewpoint view);
  /// The fewest expected steps to this utility or better, or infinity.
  [[nodiscard]] double distance(Spot spot, double utility, Viewpoint view);
  [[nodiscard]] bool has_bystander(Move move) const;

  const Problem* problem_;
  const Rules* rules_;
  Chart* chart_;
  Task task_;
  Judge plain_;
  std::map<std::tuple<Spot, Move, Viewpoint, int>, bool> explained_;
  std::map<std::pair<Spot, Viewpoint>, std::vector<Route>> expected_;
  std::map<std::pair<Spot, Viewpoint>, Outlook> outlooks_;
};

[[nodiscard]] const std::string& name_of(const Problem& problem, CharacterId who);

}  // namespace intrigue::reference
