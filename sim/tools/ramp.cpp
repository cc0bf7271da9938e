#include "sim/tools/ramp.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "sim/world/shape.hpp"
#include "sim/world/split.hpp"

namespace qek {
namespace {

// Rounding a height in a cube this small moves the surface by at most 1/16 of a unit.
constexpr int kLargestRoundedCube = 16;

// How far the wedge reaches into the cube along a column, in the cube's own heights.
double wedge_depth(const Ramp& ramp, const Cube& cube, int column) {
  const int axis = axis_of(ramp.towards);
  const int place = cube.min[axis] + cube.size * (axis == 0 ? kColumnX : kColumnZ)[column];
  const int along =
      is_positive(ramp.towards) ? place - ramp.box.min[axis] : ramp.box.max[axis] - place;
  const int before = ramp.hangs ? ramp.box.max.y - cube.box().max.y : cube.min.y - ramp.box.min.y;
  return static_cast<double>((along * ramp.rise() - before * ramp.run()) * kFullHeight) /
         (ramp.run() * cube.size);
}

// The wedge inside `cube` as one leaf, or nothing if smaller cubes would hold it better.
std::optional<Node> wedge_leaf(const Ramp& ramp, const Cube& cube) {
  // Columns 0 and 2 are opposite, so they are the two ends of the slope.
  const double first = wedge_depth(ramp, cube, 0);
  const double second = wedge_depth(ramp, cube, 2);
  const auto [least, most] = std::minmax(first, second);
  if (most <= 0) return Node();
  if (least >= kFullHeight) return Node::solid(ramp.faces);

  const bool stays_inside = least >= 0 && most <= kFullHeight;
  const bool is_exact = least == std::floor(least) && most == std::floor(most);
  const bool fits = stays_inside && (is_exact || cube.size <= kLargestRoundedCube);
  if (!fits && cube.size > kCellSize) return std::nullopt;

  Shape shape;
  for (int column = 0; column < 4; ++column) {
    const auto rounded = static_cast<int>(std::lround(wedge_depth(ramp, cube, column)));
    const int depth = std::clamp(rounded, 0, kFullHeight);
    if (ramp.hangs) {
      shape.bottom[column] = kFullHeight - depth;
    } else {
      shape.top[column] = depth;
    }
  }
  return node_with_heights(shape.bottom, shape.top, ramp.faces);
}

Node with_wedge(const Node& node, const Cube& cube, const Ramp& ramp, WorkBudget& work) {
  if (!ramp.box.overlaps(cube.box()) || !work.visit()) return node;
  const bool is_covered = ramp.box.contains(cube.box());
  if (is_covered) {
    if (std::optional<Node> leaf = wedge_leaf(ramp, cube)) return *leaf;
  }
  Node::Children children = is_covered ? Node::Children() : split_node(node, cube.size, work);
  for (int index = 0; index < 8; ++index) {
    children[index] = with_wedge(children[index], cube.child(index), ramp, work);
  }
  return Node::subdivided(std::move(children));
}

}  // namespace

Node with_ramp(const Node& world, const Ramp& ramp, WorkBudget& work) {
  return with_wedge(world, {}, ramp, work);
}

}  // namespace qek
