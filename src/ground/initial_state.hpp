// ground/initial_state.hpp: runs the initial statements.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ground/instantiator.hpp"

namespace intrigue {

class InitialState {
 public:
  /// What was stated of one ground property, by mind.
  struct Stated {
    FluentKey key;
    absl::InlinedVector<std::pair<MindId, Value>, 1> values;
  };

  InitialState(const Problem& problem, Allowance& allowance);

  /// In the order of first mention.
  [[nodiscard]] const std::vector<Stated>& stated() const { return stated_; }
  /// Its values in all minds, the real one first; there may be repeats.
  [[nodiscard]] Arguments values_of(const FluentKey& key);
  [[nodiscard]] BeliefGraph graph(const GroundProblem& ground);

 private:
  using Chain = std::vector<CharacterId>;

  void run(const Expr& statement);
  Value lookup(const FluentKey& key, MindId mind);
  [[nodiscard]] Chain chain_of(MindId mind) const;
  MindId mind_of(std::span<const CharacterId> chain);
  [[nodiscard]] bool begins_twice(MindId mind) const;
  MindId fallback(MindId mind);

  const Problem& problem_;
  Allowance& allowance_;
  Code code_;
  TermBuilder builder_;
  Instantiator instantiator_;
  std::vector<Stated> stated_;
  absl::flat_hash_map<FluentKey, std::size_t> positions_;
  absl::flat_hash_map<MindId, MindId> fallbacks_;
};

}  // namespace intrigue
