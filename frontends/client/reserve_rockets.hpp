#pragma once

#include "sim/state.hpp"

namespace qek::client {

// For a slot in a ring of past players, which would otherwise go on growing for many laps. On the
// shipped maps a player has no more rockets than this in the air.
inline void reserve_rockets(auto& slot) {
  constexpr size_t kUsualRockets = 4;
  slot.rockets.reserve(kUsualRockets);
}

}  // namespace qek::client
