#include "schemas/import/frame.hpp"

#include "sim/world/hull.hpp"

namespace qek::importer {
namespace {

int width_at(float scale) { return kWorldSize / Frame{scale}.magnification(); }

int round_down(int value, int grid) { return value & -grid; }

// The multiple of the coarsest grid that lies from `least` to `most`, nearest to `best`.
int aligned_between(int least, int most, int best, int grid) {
  for (; grid >= kCellSize; grid /= 2) {
    const int first = round_down(least + grid - 1, grid);
    const int last = round_down(most, grid);
    if (first <= last) return std::clamp(round_down(best + grid / 2, grid), first, last);
  }
  return round_down(best, kCellSize);
}

}  // namespace

bool Frame::keeps(Vec3 point) const { return holds(kept, point); }

IVec3 room_at(float scale) {
  const int width = width_at(scale);
  return {width, width - static_cast<int>(kFloorHeight) * width / kWorldSize, width};
}

bool fits(const Box& box, float scale) {
  return glm::all(glm::lessThanEqual(box.size(), room_at(scale)));
}

Result<float> scale_for_box(const Box& box, std::optional<float> scale) {
  for (const float each : kScales) {
    if (scale.value_or(each) == each && fits(box, each)) return each;
  }
  const float smallest = scale.value_or(kLeastScale);
  return fail("the box does not fit: it is ", describe_size(box.size()), ", and at scale ",
              smallest, " the world holds ", describe_size(room_at(smallest)));
}

Frame frame_around(const Box& wanted, float scale, int grid) {
  const int width = width_at(scale);
  const IVec3 below_floor = width - room_at(scale);
  Frame frame{scale};
  for (int axis = 0; axis < 3; ++axis) {
    const int least = wanted.max[axis] - width;
    const int most = wanted.min[axis] - below_floor[axis];
    // A low map leaves the most sky for rocket jumps.
    const int best = axis == 1 ? most : (least + most) / 2;
    frame.origin[axis] = aligned_between(least, most, best, grid);
  }
  frame.kept = {frame.origin, frame.origin + width};
  return frame;
}

Box grown(const Box& box, IVec3 margin) { return {box.min - margin, box.max + margin}; }

Box cell_at(Vec3 point) {
  const IVec3 corner(glm::floor(point));
  return {corner, corner + 1};
}

bool holds(const Box& box, Vec3 point) {
  return glm::all(glm::greaterThanEqual(point, Vec3(box.min))) &&
         glm::all(glm::lessThan(point, Vec3(box.max)));
}

std::string describe_size(IVec3 size) { return concat(size.x, " by ", size.z, " by ", size.y); }

Rules arena_rules(float scale) {
  Rules rules = with_arena_movement({});
  rules.splash_damage = 60;
  rules.direct_bonus = 25;
  rules.respawn_delay = 2;
  rules.spawn_protection = 2;
  rules.frag_limit = 25;
  rules.scale = scale;
  return rules;
}

}  // namespace qek::importer
