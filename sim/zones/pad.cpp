#include "sim/zones/pad.hpp"

#include <algorithm>
#include <cmath>

#include "sim/movement.hpp"

namespace qek {
namespace {

constexpr float kLeastClearance = 32;  // in player units
constexpr float kClearanceShare = 0.25F;
constexpr float kLongestSeconds = 10;  // for a map with next to no gravity

// Gravity acts before each move, so this is a little more than in continuous time.
float drop_after(float ticks, float gravity) {
  return gravity * kTickSeconds * kTickSeconds * ticks * (ticks + 1) / 2;
}

float seconds_to_fall(float height, float gravity) {
  return gravity > 0 ? std::sqrt(2 * std::max(height, 0.0F) / gravity) : kLongestSeconds;
}

}  // namespace

Vec3 Throw::position_at(float tick) const {
  return from + velocity * (tick * kTickSeconds) - kUp * drop_after(tick, gravity);
}

Throw throw_between(Vec3 from, Vec3 target, const Rules& rules) {
  const Hull hull(rules.scale);
  target = hull.clamped(target);
  const float gravity = rules.gravity * rules.scale;
  const float distance = glm::distance(from, target);
  const float clearance = std::max(kLeastClearance * rules.scale, distance * kClearanceShare);
  const float top = std::min(std::max(from.y, target.y) + clearance, hull.highest.y);
  const float seconds =
      std::max(seconds_to_fall(top - from.y, gravity) + seconds_to_fall(top - target.y, gravity),
               distance / (rules.max_speed * rules.scale));
  const float ticks =
      std::max(std::floor(std::min(seconds, kLongestSeconds) * kTicksPerSecond), 1.0F);
  const Vec3 velocity = (target - from + kUp * drop_after(ticks, gravity)) / (ticks * kTickSeconds);
  return {from, within_max_speed(velocity, rules), gravity, static_cast<int>(ticks)};
}

}  // namespace qek
