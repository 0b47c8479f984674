// play/world.hpp: a story as it is played.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "intrigue/ground/ground.hpp"

namespace intrigue {

/// A ground action of one problem. Ids change when the problem does, so store names.
enum class ActionId : std::uint32_t;

namespace play {
struct Stage;
struct Turn;
struct Backstage;
}  // namespace play

/// Grounds a problem so that the game may set any fact. Naming only the properties that it will set, in
/// `GroundOptions::host_properties`, makes a smaller and faster problem.
Result<GroundProblemPtr> ground_for_play(Problem problem);

/// One thing that happened.
struct Happening {
  enum class Kind : std::uint8_t { action, edit, wait };
  Kind kind;
  /// `walk(Tom, Home, Market)`, `at(Key) = Hall` or `wait`.
  std::string text;
};

/// A copy is a branch, made in constant time. A world and all its branches belong to one thread; worlds that were
/// made apart may share a problem across threads. A call that gives an error changes nothing.
class World {
 public:
  explicit World(GroundProblemPtr problem);

  [[nodiscard]] const GroundProblemPtr& problem() const;
  /// The action of a text such as `walk(Tom, Home, Market)`.
  [[nodiscard]] Result<ActionId> find(std::string_view action) const;
  [[nodiscard]] std::string name(ActionId action) const;

  /// Takes an action, if it is possible. Nobody needs a reason here.
  [[nodiscard]] std::optional<Diagnostic> apply(ActionId action);
  [[nodiscard]] std::optional<Diagnostic> apply(std::string_view action);
  /// Sets a fact such as `at(Key)`, or a belief such as `believes(Ann, at(Key))`, to a value such as `Hall`. Nobody
  /// observes that, but triggers then fire.
  [[nodiscard]] std::optional<Diagnostic> set(std::string_view fluent, std::string_view value);
  /// Records that the player let a turn pass.
  void wait();
  /// Takes back the last of any of those, in constant time. False at the start.
  bool undo();

  /// The value of an expression, with beliefs nested to any depth.
  Result<Value> ask(std::string_view expression);
  /// The author's.
  Value utility();
  /// How many things had happened when the expression last changed its value: the last of them taught it. 0 if it has
  /// had this value from the start.
  Result<std::size_t> since(std::string_view expression);
  /// The actions that are possible now and need the character's consent, in the order of declaration.
  Result<std::vector<ActionId>> actions(std::string_view character);

  /// How many things have happened.
  [[nodiscard]] std::size_t length() const;
  /// The last `most` of them, oldest first.
  [[nodiscard]] std::vector<Happening> history(std::size_t most = SIZE_MAX) const;

 private:
  friend struct play::Backstage;
  std::shared_ptr<play::Stage> stage_;
  std::shared_ptr<play::Turn> now_;
};

}  // namespace intrigue
