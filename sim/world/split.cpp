#include "sim/world/split.hpp"

#include <algorithm>

#include "sim/world/query.hpp"

// Resampling follows the old surfaces down the tree. Their heights are kept in 128ths of the cube
// at hand and may lie outside it. Halving a cube doubles them, so they stay whole numbers.
namespace qek {
namespace {

int lowest(const Heights& heights) { return *std::min_element(heights.begin(), heights.end()); }
int highest(const Heights& heights) { return *std::max_element(heights.begin(), heights.end()); }

// A surface over one child, in that child's units.
Heights child_heights(const Heights& heights, int diagonal, int child) {
  const int x = child & 1;
  const int z = child >> 2;
  const int shared_column = z == 0 ? x : 3 - x;
  Heights halved{};
  for (int column = 0; column < 4; ++column) {
    const bool is_centre = column == (shared_column + 2) % 4;
    halved[column] = is_centre ? heights[diagonal] + heights[diagonal + 2]
                               : heights[shared_column] + heights[column];
    if ((child & 2) != 0) halved[column] -= kFullHeight;
  }
  return halved;
}

Shape child_shape(const Shape& shape, int child) {
  return {child_heights(shape.bottom, shape.diagonal, child),
          child_heights(shape.top, shape.diagonal, child), shape.diagonal};
}

// Whether clamping into the cube leaves both surfaces where they were.
bool fits_one_cube(const Shape& shape) {
  const bool top_fits = lowest(shape.top) >= kFullHeight ||
                        (lowest(shape.top) >= 0 && highest(shape.top) <= kFullHeight);
  const bool bottom_fits = highest(shape.bottom) <= 0 ||
                           (lowest(shape.bottom) >= 0 && highest(shape.bottom) <= kHighestBottom);
  return top_fits && bottom_fits;
}

bool folds_as(const Node& leaf, int diagonal) {
  const Shape shape = shape_of(leaf);
  return shape.diagonal == diagonal || (is_planar(shape.top) && is_planar(shape.bottom));
}

// In each stack of cells, one holds the whole top surface and those under it are full, so no sliver
// of air is left between them. It is the highest that the surface reaches, unless that would lift a
// corner by more than a cell. This asks about the cell whose floor is at `floor`.
bool top_reaches(const Heights& top, int floor) {
  return highest(top) > floor && lowest(top) >= floor - kFullHeight;
}

Heights upside_down(Heights heights) {
  for (int& height : heights) height = kFullHeight - height;
  return heights;
}

Node nearest_cell(const Shape& shape, Faces faces) {
  const Heights underside = upside_down(shape.bottom);
  if (!top_reaches(shape.top, 0) || !top_reaches(underside, 0)) return {};
  const Shape whole;
  return node_with_heights(top_reaches(underside, kFullHeight) ? whole.bottom : shape.bottom,
                           top_reaches(shape.top, kFullHeight) ? whole.top : shape.top, faces);
}

Node::Children resample_children(const Shape& shape, int size, Faces faces, WorkBudget& work) {
  Node::Children children;
  for (int i = 0; i < 8; ++i) children[i] = resample(child_shape(shape, i), size / 2, faces, work);
  return children;
}

}  // namespace

Node resample(const Shape& shape, int size, Faces faces, WorkBudget& work) {
  const bool is_outside = highest(shape.top) <= 0 || lowest(shape.bottom) >= kFullHeight;
  if (is_outside || shape.top == shape.bottom || !work.visit()) return {};
  if (size == kCellSize) return nearest_cell(shape, faces);
  if (fits_one_cube(shape)) {
    Node leaf = node_with_heights(shape.bottom, shape.top, faces);
    if (folds_as(leaf, shape.diagonal)) return leaf;
  }
  return Node::subdivided(resample_children(shape, size, faces, work));
}

Node::Children split_node(const Node& node, int size, WorkBudget& work) {
  if (node.is_subdivided()) return node.children();
  if (node.type() == NodeType::deformed) {
    return resample_children(shape_of(node), size, node.faces(), work);
  }
  return {node, node, node, node, node, node, node, node};
}

Node subtree_at(const Node& world, const Cube& cube, WorkBudget& work) {
  const PlacedNode found = find_node(world, cube);
  Node node = *found.node;
  for (Cube place = found.cube; place.size > cube.size;) {
    const int index = place.child_index(cube.min);
    node = split_node(node, place.size, work)[index];
    place = place.child(index);
  }
  return node;
}

}  // namespace qek
