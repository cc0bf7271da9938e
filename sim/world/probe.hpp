#pragma once

#include <functional>
#include <optional>

#include "sim/world/obstacle.hpp"
#include "sim/world/work.hpp"

namespace qek {

// Tests the player's box against a world's tree, and counts the nodes that this takes. That is
// slower than bins for a player in the open, but it stops at the first cube that is in the way, and
// its cost is known. Once `work` is exceeded, everything looks solid.
class Probe {
 public:
  // `collider` gives only the player's size, and need not be following `world`.
  Probe(Collider& collider, const Node& world, WorkBudget& work)
      : collider_(collider), world_(world), work_(work) {}

  const Hull& hull() const { return collider_.hull(); }
  WorkBudget& work() const { return work_; }

  bool is_free(Vec3 position) const;
  Sweep sweep(Vec3 start, Vec3 offset) const;
  // The bounds of an obstacle that holds `position`, near the player's middle if it can be.
  std::optional<Obstacle> blocker_at(Vec3 position) const;

  void for_each_obstacle(Vec3 from, Vec3 to,
                         const std::function<void(const Obstacle&)>& visit) const;

  // Nothing if there is no room, or the work ran out.
  std::optional<Vec3> nearest_free_position(Vec3 position) const;
  // The same, but if it can, a position that could be reached from this one in `before`.
  std::optional<Vec3> nearest_on_same_side(Vec3 position, const Node& before) const;

 private:
  using Wanted = std::function<bool(const Obstacle&)>;
  bool find(const Node& node, const Cube& cube, const Box& box, const Wanted& is_wanted) const;

  Collider& collider_;
  const Node& world_;
  WorkBudget& work_;
};

}  // namespace qek
