#include "sim/zones/leg.hpp"

#include <algorithm>

namespace qek {
namespace {

// The positions at which the player's box overlaps a zone lie strictly between these.
struct Reach {
  Reach(const Box& box, const Hull& hull)
      : min(floats(Int4{box.min.x, box.min.y, box.min.z}) - lanes(hull.above)),
        max(floats(Int4{box.max.x, box.max.y, box.max.z}) + lanes(hull.below)) {}

  // Whether any part of the box between two corners does. The spare lane never holds.
  bool meets(Float4 low, Float4 high) const { return sum((high > min) & (low < max)) == -3; }
  bool holds(Float4 position) const { return meets(position, position); }

  Float4 min, max;
};

}  // namespace

bool overlaps(Vec3 position, const Box& box, const Hull& hull) {
  return Reach(box, hull).holds(lanes(position));
}

std::optional<Overlap> Leg::overlap(const Box& box, const Hull& hull) const {
  const Reach reach(box, hull);
  const Float4 start = lanes(from);
  const Float4 end = lanes(to);
  if (!reach.meets(lesser(start, end), greater(start, end))) return std::nullopt;
  Overlap found{0, 1, reach.holds(start)};
  const bool ends_inside = reach.holds(end);
  if (found.was_inside && ends_inside) return Overlap{0, Overlap::kStays, true};
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] == to[axis]) continue;
    const float at_min = (reach.min[axis] - from[axis]) / (to[axis] - from[axis]);
    const float at_max = (reach.max[axis] - from[axis]) / (to[axis] - from[axis]);
    found.enter = std::max(found.enter, std::min(at_min, at_max));
    found.exit = std::min(found.exit, std::max(at_min, at_max));
  }
  // The two ends are judged exactly, so that each leg agrees with the next.
  if (ends_inside) found.exit = Overlap::kStays;
  if (!found.was_inside && found.enter >= found.exit) return std::nullopt;
  return found;
}

}  // namespace qek
