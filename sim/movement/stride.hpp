#pragma once

#include <array>
#include <optional>

#include "sim/movement.hpp"
#include "sim/world/sweep.hpp"

// Level moves: along the ground, and over or round what is in their way.
namespace qek {

inline constexpr int kMaxBumps = 5;  // enough for a slope, a seam and the three planes of a corner
// In player units. A drop of exactly one step must find the ground, and touching is not hitting.
inline constexpr float kGroundReach = kStepHeight + 1.0F / 16;

inline bool is_ground(const Sweep& sweep) {
  return sweep.hit && sweep.normal.y >= kMinGroundNormalY;
}

// The planes that one move has met.
class Walls {
 public:
  explicit Walls(float scale) : scale_(scale) {}

  // What is left of `velocity` after it meets one more.
  Vec3 deflect(Vec3 velocity, Vec3 normal);

 private:
  const Vec3* first_opposing(Vec3 velocity) const;

  float scale_;
  std::array<Vec3, kMaxBumps> normals_;
  int count_ = 0;
};

// Where a move met its first wall.
struct Snag {
  Vec3 position;
  Vec3 velocity;  // before the wall took its share
  Vec3 wall;      // its level normal
  float seconds_left;
  size_t corners;  // how many of the path's led there
};

struct Stride {
  // Not an aggregate, which would zero its snag and its path in every tick.
  Stride(Vec3 from, Vec3 at_velocity) : position(from), velocity(at_velocity) {}

  Vec3 position;
  Vec3 velocity;
  std::optional<Snag> snag;
  Path path;
};

// Takes `move` on for so long. Ground only lifts it, so slopes cost no speed; anything steeper acts
// as an upright wall, so it cannot be climbed.
void stride(Collider& collider, Stride& move, float seconds);

// Simulation 1's only way past a wall: the whole of `blocked` again, from `start` and a step
// higher.
void retry_a_step_higher(Collider& collider, Stride& blocked, const Body& start, float seconds);

enum class Footing : uint8_t { ground, air };

// Replaces `blocked` with a move that steps up or aside at its snag, if there is one that does
// better. In the air, a step does not follow the ground down afterwards.
bool pass_snag(Collider& collider, Stride& blocked, Footing footing);

// The same for a head that meets a lip in the ceiling, in the air.
bool pass_under_snag(Collider& collider, Stride& blocked);

}  // namespace qek
