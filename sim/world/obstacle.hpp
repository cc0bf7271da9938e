#pragma once

#include <array>
#include <span>

#include "sim/world/query.hpp"
#include "sim/world/shape.hpp"
#include "sim/world/sweep.hpp"

// Geometry grown by the player's box, so that the player can be treated as a point.
namespace qek {

// The positions strictly between `low` and `high` along `normal`, which is of unit length.
struct Slab {
  Vec3 normal{0};
  float low = 0;
  float high = 0;
};

// The positions at which the player overlaps one convex piece of the world: those strictly inside
// the bounds and every slanted slab. The bounds are exact, so a player can rest exactly on them.
struct Obstacle {
  // Two faces, the diagonal, and six edges crossed with the box's x and z axes.
  static constexpr int kMaxSlants = 15;

  Vec3 min;
  Vec3 max;
  std::span<const Slab> slants;

  bool holds(Vec3 position) const;
};

Obstacle cube_obstacle(const Cube& cube);

// The result points into `slants`.
Obstacle prism_obstacle(const Prism& prism, std::array<Slab, Obstacle::kMaxSlants>& slants);

// The cells that the player's box may overlap anywhere between two positions.
Box cells_passed(Vec3 from, Vec3 to);

// Calls `visit(obstacle)` for every piece that the player might meet between two positions.
void for_each_obstacle(const Node& world, Vec3 from, Vec3 to, auto&& visit) {
  for_each_leaf(world, cells_passed(from, to), [&](const Node& leaf, const Cube& cube) {
    if (leaf.type() == NodeType::solid) {
      visit(cube_obstacle(cube));
      return;
    }
    std::array<Slab, Obstacle::kMaxSlants> slants;
    for_each_prism(shape_of(leaf), cube,
                   [&](const Prism& prism) { visit(prism_obstacle(prism, slants)); });
  });
}

}  // namespace qek
