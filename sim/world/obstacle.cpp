#include "sim/world/obstacle.hpp"

#include <algorithm>
#include <cmath>

#include "sim/world/shape.hpp"

namespace qek {
namespace {

// Two faces, the diagonal, and six edges crossed with the box's x and z axes.
using Slants = std::array<Slab, 15>;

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

// By the separating axis theorem, two convex shapes are apart only if they are apart along a face's
// normal or along the cross product of an edge of each.
Obstacle prism_obstacle(const Prism& prism, Slants& slants) {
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

// The obstacles of one deformed piece. They point into `slants`.
struct SlopeObstacles {
  Piece piece;
  size_t count = 0;
  std::array<Obstacle, 2> obstacles;
  std::array<Slants, 2> slants;

  [[gnu::noinline]] void work_out(const Piece& slope) {
    piece = slope;
    count = 0;
    for_each_prism(shape_of(piece.corners()), piece.cube(), [&](const Prism& prism) {
      obstacles[count] = prism_obstacle(prism, slants[count]);
      ++count;
    });
  }
};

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

// Working them out costs ten times as much as using them, and a player meets the same few for many
// ticks. So each thread remembers the latest in each of a fixed number of slots.
std::span<const Obstacle> prism_obstacles(const Piece& piece) {
  constexpr int kSlotBits = 10;
  constexpr uint32_t kScatter = 0x9E3779B9;
  thread_local std::vector<SlopeObstacles> slots(1 << kSlotBits);
  const uint32_t place = (piece.min(0) * kWorldSize + piece.min(1)) * kWorldSize + piece.min(2);
  SlopeObstacles& slot = slots[place * kScatter >> (32 - kSlotBits)];
  if (slot.piece != piece) slot.work_out(piece);
  return {slot.obstacles.data(), slot.count};
}

}  // namespace qek
