#pragma once

#include "sim/world/node.hpp"

namespace qek {

// A node and where it stands. It is valid while the world that it came from lives.
struct PlacedNode {
  const Node* node = nullptr;
  Cube cube;
};

// The node at `cube`, or the larger leaf that holds it.
PlacedNode find_node(const Node& world, const Cube& cube);

// The leaf that holds `point`, which is inside the world.
PlacedNode leaf_at(const Node& world, IVec3 point);

// In cubic units, slopes included.
double solid_volume(const Node& node, const Cube& cube = {});

// The smallest box that holds every cube where two worlds differ; empty if they are equal.
Box differing_box(const Node& a, const Node& b, const Cube& cube = {});

// False only if two worlds are the same throughout `box`.
bool differ_within(const Node& a, const Node& b, const Box& box, const Cube& cube = {});

// A bit for each child of `cube` that overlaps `box`, given that `cube` itself does.
inline unsigned children_overlapping(const Cube& cube, const Box& box) {
  const IVec3 middle = cube.min + cube.size / 2;
  return ((box.min.x < middle.x ? 0x55U : 0) | (box.max.x > middle.x ? 0xAAU : 0)) &
         ((box.min.y < middle.y ? 0x33U : 0) | (box.max.y > middle.y ? 0xCCU : 0)) &
         ((box.min.z < middle.z ? 0x0FU : 0) | (box.max.z > middle.z ? 0xF0U : 0));
}

// Calls `visit(leaf, cube)`, depth first, for each solid or deformed leaf that overlaps `box`.
// The box must overlap the world.
template <class Visit>
void for_each_leaf(const Node& node, const Box& box, Visit&& visit, const Cube& cube = {}) {
  if (!node.is_subdivided()) {
    if (!node.is_empty()) visit(node, cube);
    return;
  }
  unsigned pending = node.occupied_children() & children_overlapping(cube, box);
  for (; pending != 0; pending &= pending - 1) {
    const int index = __builtin_ctz(pending);
    for_each_leaf(node.child(index), box, visit, cube.child(index));
  }
}

}  // namespace qek
