// ground/resolve.hpp: the term for a fluent, once grounding knows which are static.
#pragma once

#include "ground/instantiator.hpp"

namespace intrigue {

inline TermId resolve(const GroundProblem& ground, TermBuilder& builder, const FluentKey& key, MindId mind) {
  if (const auto id = ground.fluent_ids.find(key); id != ground.fluent_ids.end()) return builder.read(id->second, mind);
  const auto known = ground.static_values.find(key);
  return builder.constant(known != ground.static_values.end() ? known->second
                                                              : default_value(ground.problem, key.first));
}

}  // namespace intrigue
