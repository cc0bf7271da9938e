#pragma once

#include <span>

#include "sim/world/bins.hpp"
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
  Vec3 min;
  Vec3 max;
  std::span<const Slab> slants;

  bool holds(Vec3 position) const;
};

inline Obstacle box_obstacle(const Piece& piece, const Hull& hull = Hull()) {
  return {xyz(piece.min() - hull.in_lanes.above), xyz(piece.max() + hull.in_lanes.below), {}};
}

// One for each prism of a deformed piece. They are valid until the collider's next use.
std::span<const Obstacle> prism_obstacles(Collider& collider, const Piece& piece);

void for_each_obstacle(Collider& collider, const Piece& piece, auto&& visit) {
  if (!piece.is_deformed()) return visit(box_obstacle(piece, collider.hull()));
  for (const Obstacle& obstacle : prism_obstacles(collider, piece)) visit(obstacle);
}

// The cells that the player's box may overlap anywhere between two positions.
inline Box cells_passed(Vec3 from, Vec3 to, const Hull& hull = Hull()) {
  const auto allowed = [&](Float4 position) {
    return lesser(greater(position, hull.in_lanes.lowest), hull.in_lanes.highest);
  };
  const Float4 low = allowed(lesser(lanes(from), lanes(to)));
  const Float4 high = allowed(greater(lanes(from), lanes(to)));
  const Int4 min = truncated(low - hull.in_lanes.below);
  // The sum may round down to a whole number, so that is checked by a difference, which is exact.
  const Int4 rounded_down = truncated(high + hull.in_lanes.above);
  const Int4 max = rounded_down - (high > floats(rounded_down) - hull.in_lanes.above);
  return {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

// Calls `visit(obstacle)` for every piece that the player might meet between two positions.
void for_each_obstacle(Collider& collider, Vec3 from, Vec3 to, auto&& visit) {
  if (collider.world().is_empty()) return;  // which then never needs bins
  collider.bins().for_each_piece(cells_passed(from, to, collider.hull()), [&](const Piece& piece) {
    for_each_obstacle(collider, piece, visit);
  });
}

// The same, through thread_collider().
std::span<const Obstacle> prism_obstacles(const Piece& piece);
void for_each_obstacle(const Piece& piece, auto&& visit) {
  for_each_obstacle(thread_collider(), piece, visit);
}
void for_each_obstacle(const Node& world, Vec3 from, Vec3 to, auto&& visit) {
  for_each_obstacle(thread_collider().follow(world), from, to, visit);
}

}  // namespace qek
