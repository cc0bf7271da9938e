#pragma once

#include "sim/world/node.hpp"
#include "sim/world/work.hpp"

namespace qek {

// The eight halves of any node larger than a cell. A deformed cube is resampled: exactly where
// smaller cubes can hold its surface, and elsewhere to within a cell of it, with no gap.
Node::Children split_node(const Node& node, int size, WorkBudget& work);

// What the world holds inside `cube`, cut out of a larger leaf if need be.
Node subtree_at(const Node& world, const Cube& cube, WorkBudget& work);

}  // namespace qek
