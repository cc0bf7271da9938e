#pragma once

#include "sim/world/node.hpp"
#include "sim/world/shape.hpp"
#include "sim/world/work.hpp"

namespace qek {

// The eight halves of any node larger than a cell. A deformed cube is resampled: exactly where
// smaller cubes can hold its surface, and elsewhere to within a cell of it, with no gap.
Node::Children split_node(const Node& node, int size, WorkBudget& work);

// The same resampling, of a shape whose heights may lie outside its cube, or which folds the other
// way from a deformed cube's.
Node resample(const Shape& shape, int size, Faces faces, WorkBudget& work);

// One of the eight halves, for comparing worlds: a leaf stands for its own parts. A slope equals
// none of its real ones, which is the safe mistake.
inline const Node& part_of(const Node& node, int index) {
  return node.is_subdivided() ? node.child(index) : node;
}

// Whether two nodes that are not equal count as different in every cell. A slope is one piece.
inline bool differ_throughout(const Node& a, const Node& b) {
  return a.type() == NodeType::deformed || b.type() == NodeType::deformed ||
         (!a.is_subdivided() && !b.is_subdivided());
}

// What the world holds inside `cube`, cut out of a larger leaf if need be.
Node subtree_at(const Node& world, const Cube& cube, WorkBudget& work);

}  // namespace qek
