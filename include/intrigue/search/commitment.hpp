// search/commitment.hpp: where commitment plugs into the search.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "intrigue/belief/worlds.hpp"
#include "intrigue/search/horizon.hpp"
#include "intrigue/search/story.hpp"

namespace intrigue {

/// What every character intends.
enum class IntentionsId : std::uint32_t {};
inline constexpr IntentionsId everyone_free{0};

/// All that the rest of a story depends on.
struct Moment {
  WorldId world;
  IntentionsId intentions = everyone_free;
};

struct Workshop;

class Commitment {
 public:
  /// What a step did to people's intentions.
  struct Account {
    std::vector<ChangeOfMind> changes;
    /// For each consenter who was committed, the plan that they are keeping to, after the step.
    std::vector<std::pair<CharacterId, std::vector<ActionId>>> plans;
    /// If someone would not take the step: why, as a sentence.
    std::string objection;
  };

  Commitment() = default;
  Commitment(const Commitment&) = delete;
  Commitment& operator=(const Commitment&) = delete;
  virtual ~Commitment() = default;

  /// Whether the step keeps to its consenters' intentions. If so, fills in those of `to`, whose world is given.
  virtual Answer follow(Moment from, ActionId action, Moment& to, Horizon horizon, Account* account) = 0;

  virtual void forget() = 0;
  [[nodiscard]] virtual std::size_t bytes() const = 0;
};

/// The `mind` layer defines this.
std::unique_ptr<Commitment> make_commitment(Workshop& shop);

}  // namespace intrigue
