#pragma once

#include <span>

#include "schemas/result.hpp"
#include "sim/rules.hpp"
#include "sim/world/space.hpp"

// Where a file's contents go in the world. The *source* is the file's space in its own units,
// turned so that Y is up. In both formats a player is about 14 of those units tall.
namespace qek::importer {

inline constexpr int kPlayerUnitsPerSourceUnit = 4;

struct Frame {
  float scale = 1;
  IVec3 origin{0};  // the point of the source at the world's lowest corner
  Box kept;         // in the source

  int magnification() const { return static_cast<int>(kPlayerUnitsPerSourceUnit * scale); }
  Vec3 to_world(Vec3 point) const {
    return (point - Vec3(origin)) * static_cast<float>(magnification());
  }
  Box to_world(const Box& box) const {
    return {(box.min - origin) * magnification(), (box.max - origin) * magnification()};
  }
  Vec3 to_source(Vec3 point) const {
    return point / static_cast<float>(magnification()) + Vec3(origin);
  }
  bool keeps(Vec3 point) const;
};

// How much of the source the world holds at a scale, above the floor plane.
IVec3 room_at(float scale);

bool fits(const Box& box, float scale);

// The scale for a box that the user gave: theirs, or else the largest at which it fits.
Result<float> scale_for_box(const Box& box, std::optional<float> scale);

// The frame that holds as much of `wanted` as it can, and keeps all that it holds. Its origin is a
// multiple of `grid`, or of the largest power of two that still leaves `wanted` whole.
Frame frame_around(const Box& wanted, float scale, int grid);

Box grown(const Box& box, IVec3 margin);
Box cell_at(Vec3 point);  // the box of one unit that holds it
bool holds(const Box& box, Vec3 point);

// "380 by 348 by 108": the width, the depth and the height.
std::string describe_size(IVec3 size);

// The rules of the large shipped arenas.
Rules arena_rules(float scale);

}  // namespace qek::importer
