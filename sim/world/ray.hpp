#pragma once

#include <optional>

#include "sim/world/collider.hpp"

namespace qek {

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0};  // of unit length
  float length = 2 * kWorldSize;

  Vec3 at(float distance) const { return origin + direction * distance; }
};

enum class Surface : uint8_t { geometry, floor_plane, world_edge };

struct RayHit {
  float distance = 0;  // 0 for a ray that starts inside geometry
  Vec3 point{0};       // exactly on the surface, if that is axis-aligned
  Vec3 normal{0};
  Face face = Face::pos_y;  // whose material shows there
  Surface surface = Surface::geometry;
  Box piece;  // around the geometry that was hit, and holding no other
};

// The first solid or deformed cube on the ray.
std::optional<RayHit> cast_at_geometry(Collider& collider, const Ray& ray);

// The first of geometry, the floor plane and the world's edge, for a ray from inside the world.
std::optional<RayHit> cast_ray(Collider& collider, const Ray& ray);

// Whether no geometry lies between an eye and a point, leaving out a surface that the point is on.
bool can_see(Collider& collider, Vec3 eye, Vec3 point);

// Where the ray enters the box from `min` to `max`.
std::optional<float> distance_to_box(const Ray& ray, Vec3 min, Vec3 max);

// The same, through thread_collider().
std::optional<RayHit> cast_at_geometry(const Node& world, const Ray& ray);
std::optional<RayHit> cast_ray(const Node& world, const Ray& ray);
bool can_see(const Node& world, Vec3 eye, Vec3 point);

}  // namespace qek
