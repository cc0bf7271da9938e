#pragma once

#include <cmath>

#include "sim/state.hpp"

namespace qek::client {

// As a gauge shows it, in player units a second.
inline int32_t ground_speed(const Player& player, const Rules& rules) {
  return static_cast<int32_t>(
      std::lround(glm::length(horizontal(player.body.velocity)) / rules.scale));
}

}  // namespace qek::client
