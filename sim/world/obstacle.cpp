#include "sim/world/obstacle.hpp"

#include <algorithm>
#include <cmath>

namespace qek {
namespace {

bool is_slanted(Vec3 v) { return (v.x != 0 ? 1 : 0) + (v.y != 0 ? 1 : 0) + (v.z != 0 ? 1 : 0) > 1; }

Slab slab_along(Vec3 normal, const Prism& prism) {
  float low = glm::dot(normal, prism.top[0]);
  float high = low;
  for (const Prism::Triangle& triangle : {prism.top, prism.bottom}) {
    for (const Vec3 corner : triangle) {
      low = std::min(low, glm::dot(normal, corner));
      high = std::max(high, glm::dot(normal, corner));
    }
  }
  const float sideways = (std::abs(normal.x) + std::abs(normal.z)) * kPlayerHalfWidth;
  const float upwards = normal.y * kPlayerHeight;
  return {normal, low - sideways - std::max(upwards, 0.0F),
          high + sideways - std::min(upwards, 0.0F)};
}

}  // namespace

bool Obstacle::holds(Vec3 position) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (position[axis] <= min[axis] || position[axis] >= max[axis]) return false;
  }
  return std::all_of(slants.begin(), slants.end(), [&](const Slab& slab) {
    const float along = glm::dot(slab.normal, position);
    return along > slab.low && along < slab.high;
  });
}

Obstacle cube_obstacle(const Cube& cube) {
  return {Vec3(cube.min) - kReachAbove, Vec3(cube.min + cube.size) + kReachBelow, {}};
}

// By the separating axis theorem, two convex shapes are apart only if they are apart along a face's
// normal or along the cross product of an edge of each.
Obstacle prism_obstacle(const Prism& prism, std::array<Slab, Obstacle::kMaxSlants>& slants) {
  size_t count = 0;
  const auto add_axis = [&](Vec3 axis) {
    if (!is_slanted(axis)) return;
    const Vec3 normal = glm::normalize(axis.y < 0 ? -axis : axis);
    const auto is_same = [&](const Slab& slab) { return slab.normal == normal; };
    if (std::none_of(slants.begin(), slants.begin() + count, is_same)) {
      slants[count++] = slab_along(normal, prism);
    }
  };
  add_axis(prism.top_normal());
  add_axis(prism.bottom_normal());
  add_axis(prism.diagonal_normal());
  Vec3 min = prism.top[0];
  Vec3 max = min;
  for (const Prism::Triangle& triangle : {prism.top, prism.bottom}) {
    for (int i = 0; i < 3; ++i) {
      const Vec3 edge = triangle[(i + 1) % 3] - triangle[i];
      add_axis({0, edge.z, -edge.y});
      add_axis({edge.y, -edge.x, 0});
      min = glm::min(min, triangle[i]);
      max = glm::max(max, triangle[i]);
    }
  }
  return {min - kReachAbove, max + kReachBelow, {slants.data(), count}};
}

Box cells_passed(Vec3 from, Vec3 to) {
  const Vec3 low = glm::clamp(glm::min(from, to), kLowestPosition, kHighestPosition);
  const Vec3 high = glm::clamp(glm::max(from, to), kLowestPosition, kHighestPosition);
  const IVec3 truncated(high);
  const IVec3 rounded_up = truncated + IVec3(glm::greaterThan(high, Vec3(truncated)));
  return {IVec3(low) - IVec3(kReachBelow), rounded_up + IVec3(kReachAbove)};
}

}  // namespace qek
