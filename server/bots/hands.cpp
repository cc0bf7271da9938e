#include "server/bots/hands.hpp"

#include <algorithm>
#include <cstdlib>

namespace qek::bots {
namespace {

constexpr float kKeyThreshold = 0.383F;  // the sine of 22.5 degrees, halfway between two choices
constexpr int kStrokeTicks = 4;
constexpr int kMouseCount = 24;          // the smallest turn, about what a real mouse gives
constexpr int kFlickAngle = degrees(8);  // covered in one stroke; beyond it, a stroke goes halfway

int yaw_change(Aim from, Aim to) { return static_cast<int16_t>(to.yaw - from.yaw); }

int stroke_speed(int change, int top_speed) {
  const int flick = std::clamp(change, -kFlickAngle, kFlickAngle);
  const int speed = (flick + (change - flick) / 2) / kStrokeTicks;
  return std::clamp(speed, -top_speed, top_speed) / kMouseCount * kMouseCount;
}

}  // namespace

uint16_t keys_towards(Vec3 direction, uint16_t yaw) {
  const Vec3 unit = direction_or(horizontal(direction), Vec3(0));
  const float forward = glm::dot(unit, forward_dir(yaw));
  const float right = glm::dot(unit, right_dir(yaw));
  uint16_t keys = 0;
  if (forward > kKeyThreshold) keys |= button::kForward;
  if (forward < -kKeyThreshold) keys |= button::kBack;
  if (right > kKeyThreshold) keys |= button::kRight;
  if (right < -kKeyThreshold) keys |= button::kLeft;
  return keys;
}

int angle_between(Aim a, Aim b) {
  return std::max(std::abs(yaw_change(a, b)), std::abs(a.pitch - b.pitch));
}

Aim Mouse::turn(Aim from, Aim goal, int top_speed) {
  if (ticks_left_ == 0) {
    ticks_left_ = kStrokeTicks;
    yaw_speed_ = stroke_speed(yaw_change(from, goal), top_speed);
    pitch_speed_ = stroke_speed(goal.pitch - from.pitch, top_speed);
  }
  --ticks_left_;
  return {static_cast<uint16_t>(from.yaw + yaw_speed_),
          static_cast<int16_t>(std::clamp(from.pitch + pitch_speed_, -kQuarterTurn, kQuarterTurn))};
}

}  // namespace qek::bots
