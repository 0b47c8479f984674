// search/climber.hpp: looks for a story on every rung of the ladder of limits at once.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/frontier.hpp"

namespace intrigue {

/// Each rung gets half the effort of the one below, and none waits for a lower one to be exhausted.
class Climber {
 public:
  Climber(Workshop& shop, std::uint64_t seed);

  /// Whether there is a story. Gives nothing if the slice ended first, or if the search gave up.
  std::optional<bool> advance();
  /// The limits that the story was found under; until then, those of the last rung that was exhausted.
  [[nodiscard]] const Limits& limits() const { return limits_; }
  [[nodiscard]] const std::vector<ActionId>& story() const { return story_; }
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Rung {
    Limits limits;
    Frontier::Rigour rigour = Frontier::Rigour::exact;
    /// Effort counts `2 ^ height` times.
    std::uint32_t height = 0;
    std::uint64_t effort = 0;
    /// Whether exhausting it proves that there is no story, whatever fills the limits left out.
    bool decisive = false;
    std::unique_ptr<Frontier> frontier{};
  };

  std::optional<Answer> work(Rung& rung);

  Workshop& shop_;
  std::uint64_t seed_;
  std::vector<Rung> rungs_;
  std::size_t turn_ = 0;
  bool mid_step_ = false;
  bool cut_short_ = false;
  Limits limits_;
  std::vector<ActionId> story_;
};

}  // namespace intrigue
