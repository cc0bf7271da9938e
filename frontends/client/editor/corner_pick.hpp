#pragma once

#include <vector>

#include "frontends/client/editor/pointer.hpp"
#include "frontends/client/scene/scene.hpp"
#include "sim/tools/request.hpp"

namespace qek::client {

// The corners of a box that the wheel is about to push, to make a slope.
class CornerPick {
 public:
  enum class Reach : uint8_t {
    corner,
    edge,  // or the whole face, from its middle
  };

  // Picks the part of `box` that is nearest the pointer.
  CornerPick(const Node& world, const Box& box, int grid, const Pointer& pointer, Reach reach);

  // One notch, into the geometry or out of it. The pick moves on to the next layer of cubes when
  // this one is used up.
  PushCorners turn_wheel(const Node& world, bool inward, uint8_t material);

  // A pushed surface moves away from under the crosshair, so after the first notch the pick holds
  // until the ray leaves the point where it was taken.
  bool holds_along(const Ray& ray) const;

  void add_marks(const Node& world, std::vector<Mark>& marks) const;

 private:
  Cube cube_at(int column) const;
  // Of the top or bottom corner, in world units.
  float corner_height(const Node& world, int column, bool top) const;
  int first_column() const { return __builtin_ctz(push_.columns); }

  PushCorners push_;  // its box is one layer of cubes
  Vec3 taken_at_;
  bool has_pushed_ = false;
};

}  // namespace qek::client
