#pragma once

#include "sim/world/ray.hpp"
#include "sim/world/sweep.hpp"

namespace qek {

// A collider's world in player units, where a player is the same size at every scale. For code that
// thinks in a player's strides, as bots and animation do.
struct LifeSizeWorld {
  Collider& collider;

  float scale() const { return collider.scale(); }
  float size() const { return kWorldSize / scale(); }
};

inline bool is_free(LifeSizeWorld world, Vec3 position) {
  return is_free(world.collider, position * world.scale());
}

inline Sweep sweep_player(LifeSizeWorld world, Vec3 start, Vec3 offset) {
  Sweep sweep = sweep_player(world.collider, start * world.scale(), offset * world.scale());
  sweep.end /= world.scale();
  return sweep;
}

// The hit's piece stays in the world's units.
inline std::optional<RayHit> cast_ray(LifeSizeWorld world, const Ray& ray) {
  const float scale = world.scale();
  std::optional<RayHit> hit =
      cast_ray(world.collider, {ray.origin * scale, ray.direction, ray.length * scale});
  if (hit) {
    hit->point /= scale;
    hit->distance /= scale;
  }
  return hit;
}

inline bool can_see(LifeSizeWorld world, Vec3 from, Vec3 to) {
  return can_see(world.collider, from * world.scale(), to * world.scale());
}

}  // namespace qek
