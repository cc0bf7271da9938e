#pragma once

#include <cstdint>

#include "sim/math.hpp"

namespace qek {

// Angles are 65,536ths of a turn: they cannot be NaN, and yaw wraps for free.
inline constexpr int kFullTurn = 65536;
inline constexpr int kQuarterTurn = kFullTurn / 4;

struct Aim {
  uint16_t yaw = 0;   // 0 looks along -z, a quarter turn along -x
  int16_t pitch = 0;  // kQuarterTurn is straight up

  bool operator==(const Aim&) const = default;
  static void list_fields(auto&& field) {
    field("yaw", &Aim::yaw);
    field("pitch", &Aim::pitch);
  }
};

// Ours, because each platform's libm rounds differently. Exact at every quarter turn.
float sine(int angle);
float cosine(int angle);

// The one direction shared by the camera, firing and the editor's ray.
Vec3 view_dir(Aim aim);
Vec3 forward_dir(uint16_t yaw);
Vec3 right_dir(uint16_t yaw);
inline Vec3 right_of(Vec3 forward) { return {-forward.z, 0, forward.x}; }

// Both angles must be finite. Yaw wraps, and pitch stops at straight up and down.
Aim aim_from_radians(double yaw, double pitch);
float to_radians(int angle);

// The aim whose view_dir is nearest to `direction`, the same on every target.
Aim aim_along(Vec3 direction);

}  // namespace qek
