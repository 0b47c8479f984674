// reference/judge.hpp: decides what is explained and what is a story, by trying every sequence.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <stdexcept>
#include <vector>

#include "reference/rules.hpp"

namespace intrigue::reference {

/// Brute force needed more transitions than it was allowed.
struct TooHard : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Task {
  int character_limit = 0;
  int epistemic_limit = 0;
  /// By default the starting utility plus 1, or rounded up if positive and fractional.
  std::optional<double> goal{};
  std::uint64_t most_transitions = std::numeric_limits<std::uint64_t>::max();
  /// Replaces the plain rule for the steps of a story. It is given the world that the character believes.
  std::function<bool(const ActionCall&, CharacterId, const World&)> consents{};
  /// Stands in for `Rules::next`, so that its answers can be remembered.
  std::function<World(const World&, const ActionCall&)> next{};
};

enum class Flaw : std::uint8_t { none, impossible_step, unexplained_step, goal_missed };

struct Ruling {
  Flaw flaw = Flaw::none;
  /// The first step that fails, from 0.
  std::size_t step = 0;
};

/// Remembers nothing between questions but the effort spent. The rules must outlive it.
class Judge {
 public:
  Judge(const Rules& rules, Task task);

  /// Whether the action is explained for a character whose belief world is `world`.
  [[nodiscard]] bool is_explained(const ActionCall& call, CharacterId who, const World& world, int budget, int level);
  /// Whether this very plan, which may be empty, explains it.
  [[nodiscard]] bool is_explained_by(const Sequence& plan, const ActionCall& call, CharacterId who, const World& world,
                                     int budget, int level);
  [[nodiscard]] Ruling rule_on(const Sequence& story);
  [[nodiscard]] bool is_valid(const Sequence& story) { return rule_on(story).flaw == Flaw::none; }
  /// Whether no strict subsequence is valid.
  [[nodiscard]] bool is_minimal(const Sequence& story);
  /// The first valid story in order of length, then of declaration.
  [[nodiscard]] std::optional<Sequence> shortest_story(int author_limit);

 private:
  /// Steps, with the world before each of them and the world after the last.
  struct Path {
    Sequence steps;
    std::vector<World> worlds;
  };
  /// Whose plan is being judged. `budget` is that of the action which the plan would explain.
  struct Planner {
    CharacterId who;
    int budget;
    int level;
  };
  using Accept = std::function<bool(const Path&)>;

  [[nodiscard]] World next(const World& world, const ActionCall& call);
  /// Follows the steps for as long as they are possible.
  [[nodiscard]] Path follow(const World& from, const Sequence& steps);
  /// Whether some executable extension by 1 to `most_steps` steps is accepted. If so, `path` is left at it.
  [[nodiscard]] bool any_extension(Path& path, int most_steps, bool needs_consenters, const Accept& accept);
  [[nodiscard]] bool others_agree(const Path& path, const Planner& planner);
  [[nodiscard]] bool reaches(const World& from, const Sequence& steps, Value utility, const Planner& planner);
  [[nodiscard]] bool is_reason(const Path& plan, const World& before, const Planner& planner);
  [[nodiscard]] bool meets_goal(const World& world) const;

  const Rules* rules_;
  Task task_;
  Value goal_;
  std::uint64_t transitions_ = 0;
};

}  // namespace intrigue::reference
