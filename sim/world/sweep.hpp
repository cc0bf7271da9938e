#pragma once

#include <optional>

#include "sim/world/collider.hpp"

// A player's box against geometry, the floor plane and the world's edge. Touching is not
// overlapping.
namespace qek {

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
// This is simulation 1's search, which can take a second; see Probe for one with a budget.
std::optional<Vec3> nearest_free_position(Collider& collider, Vec3 position);

// The same, through thread_collider().
bool is_free(const Node& world, Vec3 position);
Sweep sweep_player(const Node& world, Vec3 start, Vec3 offset);
std::optional<Vec3> nearest_free_position(const Node& world, Vec3 position);

}  // namespace qek
