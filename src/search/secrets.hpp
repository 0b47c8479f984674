// search/secrets.hpp: what characters are wrong about at the start, and all that could change their minds.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "intrigue/belief/worlds.hpp"
#include "intrigue/ground/causes.hpp"

namespace intrigue {

class Secrets {
 public:
  /// A way for a character's belief about a fluent to become one of `codes`.
  struct Lesson {
    /// Numbered as in `Causes`.
    std::uint32_t event;
    /// What must hold besides, in the real world.
    TermId condition;
    CodeSet codes;
    /// The event is a trigger that fires inside the character's mind, and the condition is read there.
    bool imagined = false;

    friend bool operator==(const Lesson&, const Lesson&) = default;
  };

  Secrets() = default;
  /// What the `player` believes is no obstacle.
  Secrets(Worlds& worlds, const Causes& causes, CharacterId player);

  [[nodiscard]] bool empty() const { return lessons_.empty(); }
  [[nodiscard]] bool hides(FluentId fluent, CharacterId who) const { return lessons_.contains(std::pair{fluent, who}); }
  [[nodiscard]] std::span<const Lesson> lessons(FluentId fluent, CharacterId who) const {
    return lessons_.at(std::pair{fluent, who});
  }

 private:
  void note_writes(const Causes& causes, std::uint32_t event);
  void note_surprises(const GroundProblem& problem, ActionId id);

  /// Who is wrong about each fluent.
  IdVector<FluentId, absl::InlinedVector<CharacterId, 2>> mistaken_;
  absl::flat_hash_map<std::pair<FluentId, CharacterId>, std::vector<Lesson>> lessons_;
};

}  // namespace intrigue
