#include "sim/world/obstacle.hpp"

#include <algorithm>

#include "sim/world/slope_cache.hpp"

namespace qek {

bool Obstacle::holds(Vec3 position) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (position[axis] <= min[axis] || position[axis] >= max[axis]) return false;
  }
  return std::all_of(slants.begin(), slants.end(), [&](const Slab& slab) {
    const float along = glm::dot(slab.normal, position);
    return along > slab.low && along < slab.high;
  });
}

std::span<const Obstacle> prism_obstacles(Collider& collider, const Piece& piece) {
  return collider.slopes().obstacles_of(piece);
}

}  // namespace qek
