// belief/model.hpp: the ways of deciding that two moments are the same.
#pragma once

#include <cstdint>

namespace intrigue {

/// All give the same answers; they differ in speed and memory.
enum class BeliefModel : std::uint8_t {
  history,        ///< Event nodes, merged when their signatures match at the depth that matters.
  plain_history,  ///< Event nodes, the same only when their action sequences are (Farrell 2018).
  state_graph,    ///< Full states, the same when all minds agree (Shirvani, Ware and Farrell 2017).
};

}  // namespace intrigue
