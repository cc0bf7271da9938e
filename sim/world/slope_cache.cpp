#include "sim/world/slope_cache.hpp"

#include <algorithm>
#include <cmath>

#include "sim/world/shape.hpp"

namespace qek {
namespace {

bool is_slanted(Vec3 v) { return (v.x != 0 ? 1 : 0) + (v.y != 0 ? 1 : 0) + (v.z != 0 ? 1 : 0) > 1; }

Slab slab_along(Vec3 normal, const Prism& prism, const Hull& hull) {
  float low = glm::dot(normal, prism.top[0]);
  float high = low;
  for (const Prism::Triangle& triangle : {prism.top, prism.bottom}) {
    for (const Vec3 corner : triangle) {
      low = std::min(low, glm::dot(normal, corner));
      high = std::max(high, glm::dot(normal, corner));
    }
  }
  const float sideways = (std::abs(normal.x) + std::abs(normal.z)) * hull.above.x;
  const float upwards = normal.y * hull.above.y;
  return {normal, low - sideways - std::max(upwards, 0.0F),
          high + sideways - std::min(upwards, 0.0F)};
}

// By the separating axis theorem, two convex shapes are apart only if they are apart along a face's
// normal or along the cross product of an edge of each.
Obstacle prism_obstacle(const Prism& prism, const Hull& hull, SlopeCache::Slants& slants) {
  size_t count = 0;
  const auto add_axis = [&](Vec3 axis) {
    if (!is_slanted(axis)) return;
    const Vec3 normal = glm::normalize(axis.y < 0 ? -axis : axis);
    const auto is_same = [&](const Slab& slab) { return slab.normal == normal; };
    if (std::none_of(slants.begin(), slants.begin() + count, is_same)) {
      QEK_ASSERT(count < slants.size());
      slants[count++] = slab_along(normal, prism, hull);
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
  return {min - hull.above, max + hull.below, {slants.data(), count}};
}

}  // namespace

[[gnu::noinline]] void SlopeCache::Slot::work_out(const Piece& slope, const Hull& hull) {
  piece = slope;
  count = 0;
  for_each_prism(shape_of(piece.corners()), piece.cube(), [&](const Prism& prism) {
    obstacles[count] = prism_obstacle(prism, hull, slants[count]);
    ++count;
  });
}

std::span<const Obstacle> SlopeCache::obstacles_of(const Piece& piece) {
  constexpr uint32_t kScatter = 0x9E3779B9;
  const uint32_t place = (piece.min(0) * kWorldSize + piece.min(1)) * kWorldSize + piece.min(2);
  Slot*& slot = slot_by_hash_[place * kScatter >> (32 - kSlotBits)];
  if (slot == nullptr) slot = &slots_.emplace_back();
  if (slot->piece != piece) slot->work_out(piece, hull_);
  return {slot->obstacles.data(), slot->count};
}

}  // namespace qek
