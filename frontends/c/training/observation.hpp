#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "sim/state.hpp"

namespace qek::capi {

inline constexpr float kObservationLimit = 10;

// Writes one row of a learner's observations. Places and velocities are given as the player faces:
// ahead, to the right, and up.
class Observation {
 public:
  static constexpr size_t kOwnSize = 11;

  // Begins with the player's own kOwnSize numbers.
  Observation(float* row, const Player& self, const Rules& rules);

  void add(float number) { *next_++ = number; }
  void add_place(Vec3 place);
  void add_velocity(Vec3 velocity);
  // `directions` are for a yaw of 0.
  void add_depths(std::span<const Vec3> directions, Collider& collider);

  const float* end() const { return next_; }

 private:
  void add(Vec3 numbers) {
    for (int axis = 0; axis < 3; ++axis) add(numbers[axis]);
  }
  Vec3 turned(Vec3 vector) const;

  float* next_;
  const Player& self_;
  float scale_;
  Vec3 ahead_;
};

// Evenly round the player from straight ahead, to the left. Every second one slants down.
std::vector<Vec3> depth_directions(size_t count);

}  // namespace qek::capi
