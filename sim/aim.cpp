#include "sim/aim.hpp"

#include <algorithm>
#include <cmath>

namespace qek {
namespace {

constexpr int kEighthTurn = kQuarterTurn / 2;
constexpr double kAnglesPerRadian = kFullTurn / (2 * 3.141592653589793);

// Taylor series. Up to an eighth of a turn, what they leave out is below a float's precision.
float small_sine(float x) {
  const float xx = x * x;
  return x + x * xx * (-1.0F / 6 + xx * (1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880))));
}

float small_cosine(float x) {
  const float xx = x * x;
  return 1 + xx * (-0.5F + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * (1.0F / 40320))));
}

struct CirclePoint {
  float sine;
  float cosine;
};

// Both at once, since every move needs both.
[[gnu::always_inline]] inline CirclePoint on_circle(int angle) {
  const int in_half_turn = angle & (2 * kQuarterTurn - 1);
  const int acute = std::min(in_half_turn, 2 * kQuarterTurn - in_half_turn);
  const bool is_shallow = acute <= kEighthTurn;
  const float x = to_radians(is_shallow ? acute : kQuarterTurn - acute);
  const float rise = is_shallow ? small_sine(x) : small_cosine(x);
  const float run = is_shallow ? small_cosine(x) : small_sine(x);
  return {(angle & (2 * kQuarterTurn)) == 0 ? rise : -rise,
          ((angle + kQuarterTurn) & (2 * kQuarterTurn)) == 0 ? run : -run};
}

// A polynomial fit, for a ratio from 0 to 1: well within one angle unit.
float small_arctangent(float x) {
  const float xx = x * x;
  return x *
         (0.999866F + xx * (-0.3302995F + xx * (0.180141F + xx * (-0.085133F + xx * 0.0208351F))));
}

int nearest_angle(double radians) {
  return static_cast<int>(std::round(radians * kAnglesPerRadian));
}

// The angle whose sine and cosine are in this proportion.
int angle_of(float sine_side, float cosine_side) {
  const float rise = std::abs(sine_side);
  const float run = std::abs(cosine_side);
  if (rise == 0 && run == 0) return 0;
  int angle = nearest_angle(small_arctangent(std::min(rise, run) / std::max(rise, run)));
  if (rise > run) angle = kQuarterTurn - angle;
  if (cosine_side < 0) angle = 2 * kQuarterTurn - angle;
  return sine_side < 0 ? -angle : angle;
}

}  // namespace

float to_radians(int angle) { return static_cast<float>(angle) * (2 * kPi / kFullTurn); }

float sine(int angle) { return on_circle(angle).sine; }

float cosine(int angle) { return on_circle(angle).cosine; }

Vec3 forward_dir(uint16_t yaw) {
  const CirclePoint point = on_circle(yaw);
  return {-point.sine, 0, -point.cosine};
}

Vec3 right_dir(uint16_t yaw) { return right_of(forward_dir(yaw)); }

Vec3 view_dir(Aim aim) {
  const Vec3 level = forward_dir(aim.yaw) * cosine(aim.pitch);
  return {level.x, sine(aim.pitch), level.z};
}

Aim aim_from_radians(double yaw, double pitch) {
  constexpr double kTurnRadians = kFullTurn / kAnglesPerRadian;
  const double level_pitch = std::clamp(pitch, -kTurnRadians / 4, kTurnRadians / 4);
  return {static_cast<uint16_t>(nearest_angle(std::fmod(yaw, kTurnRadians))),
          static_cast<int16_t>(nearest_angle(level_pitch))};
}

Aim aim_along(Vec3 direction) {
  return {static_cast<uint16_t>(angle_of(-direction.x, -direction.z)),
          static_cast<int16_t>(angle_of(direction.y, glm::length(horizontal(direction))))};
}

}  // namespace qek
