#pragma once

#include <glm/vec2.hpp>

#include <cstdint>

#include "sim/math.hpp"

// A gamepad's sticks, and the one on a touch screen.
namespace qek::client {

// To the right and down, each from -1 to 1.
using Tilt = glm::vec2;

struct StickResponse {
  float dead_zone = 0.175F;            // the share of the stick's travel that does nothing
  float exponent = 2;                  // from 1 to 3; a higher one is finer near the middle
  float yaw_degrees_per_second = 240;  // at full tilt

  bool operator==(const StickResponse&) const = default;
};

// The nearest of the eight directions that keys give, so that a stick has no advantage over them.
uint16_t direction_buttons(Tilt tilt, const StickResponse& response);

// In radians a second, to the right and down.
glm::vec2 turn_rate(Tilt tilt, const StickResponse& response);

}  // namespace qek::client
