// ground/reachability.hpp: finds the events that can ever happen, and the values that fluents can ever take.
#pragma once

#include <span>
#include <vector>

#include "ground/initial_state.hpp"
#include "intrigue/ground/value_set.hpp"

namespace intrigue {

/// An over-estimate that treats all minds as one and lets no value ever be lost.
struct Reachable {
  struct Call {
    EventId declaration;
    std::vector<Value> arguments;
  };
  struct Range {
    FluentKey key;
    ValueSet values;
  };
  /// In order of declaration, then of arguments.
  std::vector<Call> actions;
  std::vector<Call> triggers;
  std::vector<Range> fluents;
  std::vector<Dropped> dropped;
};

[[nodiscard]] Reachable explore(const Problem& problem, InitialState& initial,
                                std::span<const PropertyId> host_properties, Allowance& allowance);

}  // namespace intrigue
