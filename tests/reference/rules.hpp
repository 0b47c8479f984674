// reference/rules.hpp: what the initial statements, actions and triggers do to a world.
#pragma once

#include <optional>
#include <vector>

#include "intrigue/lang/problem.hpp"
#include "reference/reader.hpp"
#include "reference/world.hpp"

namespace intrigue::reference {

using Sequence = std::vector<ActionCall>;

/// The problem must outlive this. Anything here may throw `Broken`.
class Rules {
 public:
  explicit Rules(const Problem& problem);

  [[nodiscard]] const World& start() const { return start_; }
  [[nodiscard]] const std::vector<CharacterId>& characters() const { return characters_; }
  /// Every ground action that is not discarded, in declaration order.
  [[nodiscard]] const std::vector<ActionCall>& actions() const { return actions_; }
  [[nodiscard]] std::vector<ActionCall> applicable(const World& world) const;
  [[nodiscard]] bool is_possible(const World& world, const ActionCall& call) const;
  [[nodiscard]] std::vector<CharacterId> consenters(const ActionCall& call) const;

  /// Applies the action and lets triggers settle.
  [[nodiscard]] World next(const World& world, const ActionCall& call) const;
  [[nodiscard]] Value ask(const World& world, const Expr& question) const;
  /// A character's utility, or else the author's: a number or `?`.
  [[nodiscard]] Value utility(const World& world, std::optional<CharacterId> who = {}) const;

 private:
  struct Trigger {
    const Event* event;
    Bindings arguments;
  };

  [[nodiscard]] World initial_world() const;
  [[nodiscard]] World apply(const World& world, const ActionCall& call) const;
  /// The writes of the first trigger that applies.
  [[nodiscard]] std::optional<Writes> first_firing(const World& world) const;
  [[nodiscard]] World pass(const World& world) const;
  [[nodiscard]] World settle(World world) const;

  const Problem* problem_;
  Vocabulary vocabulary_;
  std::vector<CharacterId> characters_;
  std::vector<ActionCall> actions_;
  std::vector<Trigger> triggers_;
  World start_;
};

}  // namespace intrigue::reference
