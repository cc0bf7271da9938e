#pragma once

#include "sim/world/lanes.hpp"
#include "sim/world/space.hpp"

// A position is the centre of the underside of a player's box.
namespace qek {

// At a scale of 1.
inline constexpr float kPlayerHalfWidth = 14;
inline constexpr float kPlayerHeight = 56;
inline constexpr float kLeastScale = 0.25F;

// The player's box at one scale.
struct Hull {
  explicit constexpr Hull(float size = 1)
      : scale(size),
        below(kPlayerHalfWidth * scale, 0, kPlayerHalfWidth * scale),
        above(below.x, kPlayerHeight * scale, below.z),
        lowest(below.x, kFloorHeight, below.z),
        highest(kWorldSize - above.x, kWorldSize - above.y, kWorldSize - above.z),
        in_lanes{lanes(below), lanes(above), lanes(lowest), lanes(highest)} {}

  float scale;
  // How far the box reaches from the player's position, downwards and upwards on each axis.
  Vec3 below, above;
  // The positions that keep the box inside the world and above the floor plane.
  Vec3 lowest, highest;
  // The same four, as every sweep wants them.
  struct {
    Float4 below, above, lowest, highest;
  } in_lanes;

  Vec3 clamped(Vec3 position) const { return glm::clamp(position, lowest, highest); }
};

// The same, at a scale of 1.
inline constexpr Vec3 kReachBelow = Hull().below;
inline constexpr Vec3 kReachAbove = Hull().above;
inline constexpr Vec3 kLowestPosition = Hull().lowest;
inline constexpr Vec3 kHighestPosition = Hull().highest;

static_assert(kFloorHeight + kPlayerHeight < kWorldSize);

}  // namespace qek
