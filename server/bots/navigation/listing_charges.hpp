#pragma once

#include <vector>

#include "sim/world/collider.hpp"
#include "sim/world/work.hpp"

namespace qek::bots {

// Listing a bin's pieces is most of the cost of a first look among small cubes. This charges for
// each bin once, by its own count: what a collider happens to have cached must not change what bots
// do, or a copy of them would do otherwise.
class ListingCharges {
 public:
  // For the bins that a player's box passes through between two heights, in the world's units.
  void charge(Collider& collider, Vec3 feet, float lowest_y, WorkBudget& work);
  // The world has changed there.
  void forget(const Box& box);

 private:
  std::vector<bool> is_paid_;  // by bin
};

}  // namespace qek::bots
