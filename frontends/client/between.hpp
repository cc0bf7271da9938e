#pragma once

#include "sim/aim.hpp"

namespace qek::client {

// Turns the short way round.
inline Aim aim_between(Aim from, Aim to, float fraction) {
  const auto part = [&](int turn) { return static_cast<int>(static_cast<float>(turn) * fraction); };
  return {static_cast<uint16_t>(from.yaw + part(static_cast<int16_t>(to.yaw - from.yaw))),
          static_cast<int16_t>(from.pitch + part(to.pitch - from.pitch))};
}

}  // namespace qek::client
