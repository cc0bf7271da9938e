#pragma once

#include <optional>

#include "sim/aim.hpp"
#include "sim/world/ray.hpp"

// What the crosshair is over, in terms of the editor's grid.
namespace qek::client {

inline constexpr int kMaxGrid = 512;

struct Pointer {
  RayHit hit;

  // The grid cubes just behind the surface and just before it. They are one and the same where the
  // surface runs through a cube.
  Box inner_cube(int grid) const;
  Box outer_cube(int grid) const;
  // The inner one, except on the floor plane, which has nothing inside it.
  Box cube(int grid) const { return is_on_floor_plane() ? outer_cube(grid) : inner_cube(grid); }

  bool is_on_floor_plane() const { return hit.surface == Surface::floor_plane; }
};

// Nothing for the sky.
std::optional<Pointer> pointer_along(Collider& collider, const Ray& ray);

// A rectangle pulled out along the plane of the surface where it began.
struct Drag {
  Pointer start;
  Vec3 end{0};

  // While the ray misses the plane, the end stays where it was.
  void follow(const Ray& ray);
  // The layer of grid cubes from `first`, one of the start's, to the end.
  Box layer(const Box& first, int grid) const;
};

// The grid cube that holds the point, or the nearest one in the world.
Box grid_cube_at(Vec3 point, int grid);

Box shifted(const Box& box, IVec3 offset);
bool fits_in_world(const Box& box);

// The horizontal direction nearest to a yaw.
Face face_ahead(uint16_t yaw);

}  // namespace qek::client
