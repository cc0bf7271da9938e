#pragma once

#include <optional>

#include "sim/world/collider.hpp"

// A player's box against geometry, the floor plane and the world's edge. A position is the centre
// of the box's underside, and touching is not overlapping.
namespace qek {

inline constexpr float kPlayerHalfWidth = 14;
inline constexpr float kPlayerHeight = 56;

// How far the player's box reaches from their position, downwards and upwards on each axis.
inline constexpr Vec3 kReachBelow{kPlayerHalfWidth, 0, kPlayerHalfWidth};
inline constexpr Vec3 kReachAbove{kPlayerHalfWidth, kPlayerHeight, kPlayerHalfWidth};

// The positions that keep the box inside the world and above the floor plane.
inline constexpr Vec3 kLowestPosition{kPlayerHalfWidth, kFloorHeight, kPlayerHalfWidth};
inline constexpr Vec3 kHighestPosition{kWorldSize - kPlayerHalfWidth, kWorldSize - kPlayerHeight,
                                       kWorldSize - kPlayerHalfWidth};

static_assert(kFloorHeight + kPlayerHeight < kWorldSize);

struct Sweep {
  Vec3 end{0};  // always free, if the start was
  float fraction = 1;
  bool hit = false;
  Vec3 normal{0};  // of the surface that was hit
};

bool is_free(Collider& collider, Vec3 position);

// Moves the box from a free position until it touches something.
Sweep sweep_player(Collider& collider, Vec3 start, Vec3 offset);

// Nothing if the world has no room for a player, or none was found within a bounded search.
std::optional<Vec3> nearest_free_position(Collider& collider, Vec3 position);

// The same, through thread_collider().
bool is_free(const Node& world, Vec3 position);
Sweep sweep_player(const Node& world, Vec3 start, Vec3 offset);
std::optional<Vec3> nearest_free_position(const Node& world, Vec3 position);

}  // namespace qek
