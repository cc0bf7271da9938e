#include "sim/world/query.hpp"

#include "sim/world/shape.hpp"

namespace qek {

PlacedNode find_node(const Node& world, const Cube& cube) {
  PlacedNode found{&world, {}};
  while (found.cube.size > cube.size && found.node->is_subdivided()) {
    const int index = found.cube.child_index(cube.min);
    found = {&found.node->child(index), found.cube.child(index)};
  }
  return found;
}

PlacedNode leaf_at(const Node& world, IVec3 point) {
  QEK_ASSERT(Cube{}.box().contains({point, point + 1}));
  return find_node(world, {point, kCellSize});
}

double solid_volume(const Node& node, const Cube& cube) {
  double volume = 0;
  const auto add_leaf = [&](const Node& leaf, const Cube& place) {
    const Shape shape = shape_of(leaf);
    const double mean_height = (shape.prism_thickness(0) + shape.prism_thickness(1)) / 6.0;
    volume += mean_height / kFullHeight * place.size * place.size * place.size;
  };
  for_each_leaf(node, cube.box(), add_leaf, cube);
  return volume;
}

Box differing_box(const Node& a, const Node& b, const Cube& cube) {
  if (a == b) return {};
  const bool are_leaves = !a.is_subdivided() && !b.is_subdivided();
  if (are_leaves || a.type() == NodeType::deformed || b.type() == NodeType::deformed) {
    return cube.box();
  }
  Box all;
  for (int i = 0; i < 8; ++i) {
    const Box part = differing_box(a.is_subdivided() ? a.child(i) : a,
                                   b.is_subdivided() ? b.child(i) : b, cube.child(i));
    all = enclosing(all, part);
  }
  return all;
}

bool differ_within(const Node& a, const Node& b, const Box& box, const Cube& cube) {
  if (a == b || !box.overlaps(cube.box())) return false;
  if (!a.is_subdivided() || !b.is_subdivided()) return true;
  for (int i = 0; i < 8; ++i) {
    if (differ_within(a.child(i), b.child(i), box, cube.child(i))) return true;
  }
  return false;
}

}  // namespace qek
