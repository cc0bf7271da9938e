#pragma once

#include <algorithm>

#include "sim/aim.hpp"

namespace qek::client {

// Turns the short way round. The rocket-jump action's leap to straight down and back is left out,
// since that player's own view did not make it.
inline Aim aim_between(Aim from, Aim to, float fraction) {
  constexpr int kLeastLeap = kQuarterTurn / 3;
  const int16_t higher = std::max(from.pitch, to.pitch);
  if (std::min(from.pitch, to.pitch) == -kQuarterTurn && higher > kLeastLeap - kQuarterTurn) {
    from.pitch = to.pitch = higher;
  }
  const auto part = [&](int turn) { return static_cast<int>(static_cast<float>(turn) * fraction); };
  return {static_cast<uint16_t>(from.yaw + part(static_cast<int16_t>(to.yaw - from.yaw))),
          static_cast<int16_t>(from.pitch + part(to.pitch - from.pitch))};
}

}  // namespace qek::client
