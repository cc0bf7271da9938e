#include "frontends/client/input/sticks.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

#include "sim/command.hpp"

namespace qek::client {
namespace {

// Moving is all or nothing, so a stick that springs back past its middle must not count.
constexpr float kLeastTravelToMove = 0.15F;
constexpr float kSineOfHalfASector = 0.38268343F;  // of 22.5°
constexpr float kPitchShareOfYaw = 2.0F / 3;

// From 0 at the edge of the dead zone, which is round, to 1 at full tilt. NaN gives 0.
float travel_of(Tilt tilt, float dead_zone) {
  const float length = glm::length(tilt);
  return length > dead_zone ? std::min((length - dead_zone) / (1 - dead_zone), 1.0F) : 0;
}

// Blends the whole powers on either side, since std::pow would add kilobytes to the download.
float curved(float travel, float exponent) {
  const float square = travel * travel;
  return exponent < 2 ? glm::mix(travel, square, exponent - 1)
                      : glm::mix(square, square * travel, exponent - 2);
}

}  // namespace

uint16_t direction_buttons(Tilt tilt, const StickResponse& response) {
  if (travel_of(tilt, response.dead_zone) < kLeastTravelToMove) return 0;
  const float least = glm::length(tilt) * kSineOfHalfASector;
  return (tilt.y < -least ? button::kForward : 0) | (tilt.y > least ? button::kBack : 0) |
         (tilt.x < -least ? button::kLeft : 0) | (tilt.x > least ? button::kRight : 0);
}

glm::vec2 turn_rate(Tilt tilt, const StickResponse& response) {
  const float travel = travel_of(tilt, response.dead_zone);
  if (travel == 0) return {0, 0};
  const float rate = curved(travel, response.exponent) *
                     glm::radians(response.yaw_degrees_per_second) / glm::length(tilt);
  return {tilt.x * rate, tilt.y * rate * kPitchShareOfYaw};
}

}  // namespace qek::client
