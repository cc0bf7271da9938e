#include "sim/zones/leg.hpp"

#include <algorithm>

namespace qek {

bool overlaps(Vec3 position, const Box& box, const Hull& hull) {
  return glm::all(glm::greaterThan(position, Vec3(box.min) - hull.above)) &&
         glm::all(glm::lessThan(position, Vec3(box.max) + hull.below));
}

std::optional<Overlap> Leg::overlap(const Box& box, const Hull& hull) const {
  const Vec3 min = Vec3(box.min) - hull.above;
  const Vec3 max = Vec3(box.max) + hull.below;
  Overlap found{0, 1, overlaps(from, box, hull)};
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::minmax(from[axis], to[axis]);
    if (high <= min[axis] || low >= max[axis]) return std::nullopt;
    if (low == high) continue;
    const float at_min = (min[axis] - from[axis]) / (to[axis] - from[axis]);
    const float at_max = (max[axis] - from[axis]) / (to[axis] - from[axis]);
    found.enter = std::max(found.enter, std::min(at_min, at_max));
    found.exit = std::min(found.exit, std::max(at_min, at_max));
  }
  // The two ends are judged exactly, so that each leg agrees with the next.
  if (overlaps(to, box, hull)) found.exit = Overlap::kStays;
  if (!found.was_inside && found.enter >= found.exit) return std::nullopt;
  return found;
}

}  // namespace qek
