#pragma once

#include <algorithm>
#include <cmath>

#include "sim/world/edit.hpp"
#include "sim/world/query.hpp"
#include "sim/world/shape.hpp"
#include "tests/support/property.hpp"

// Worlds to test the simulation in, and a slow, plain model of their geometry to hold it against.
namespace qek::test {

inline Node with_box(const Node& world, IVec3 min, IVec3 max, EditOp op = EditOp::build) {
  return edited(world, RegionEdit{op, {min, max}});
}

inline Node with_heights(const Node& world, const Cube& cube, Heights top, Heights bottom = {}) {
  return edited(world, Patch{{{cube, node_with_heights(bottom, top, {})}}});
}

inline IVec3 any_point(int low, int high) {
  return {any_int(low, high), any_int(low, high), any_int(low, high)};
}

inline Vec3 any_vector(float low, float high) {
  return {any_float(low, high), any_float(low, high), any_float(low, high)};
}

inline Corners any_corners() {
  const bool has_level_bottom = any_bool();
  Corners corners{};
  for (int i = 0; i < 4; ++i) {
    corners[i] = static_cast<int8_t>(has_level_bottom ? 0 : any_int(-20, 100));
    corners[i + 4] = static_cast<int8_t>(any_bool() ? -32 * any_int(0, 4) : any_int(-128, 20));
  }
  return corners;
}

inline constexpr int kClutterSize = 256;

// Boxes and slopes of many sizes, in the world's first kClutterSize units.
inline Node any_cluttered_world(bool with_slopes) {
  Node world;
  for (int boxes = any_int(1, 10); boxes > 0; --boxes) {
    const int grid = 4 << any_int(0, 2);
    const IVec3 min = any_point(0, kClutterSize - 64) / grid * grid;
    world = with_box(world, min, min + any_point(grid, 64) / grid * grid,
                     any_int(0, 4) < 4 ? EditOp::build : EditOp::carve);
  }
  for (int slopes = with_slopes ? any_int(4, 24) : 0; slopes > 0; --slopes) {
    const int size = 64 >> any_int(0, 2);
    IVec3 min = any_point(0, kClutterSize - 1);
    min.y /= 2;
    world = edited(world, Patch{{{{min / size * size, size}, Node::deformed(any_corners(), {})}}});
  }
  return world;
}

// The height of a cube's top or bottom over a point, in world units.
inline double surface_at(const Heights& h, int diagonal, const Cube& cube, double x, double z) {
  const double u = (x - cube.min.x) / cube.size;
  const double v = (z - cube.min.z) / cube.size;
  double height = 0;
  if (diagonal == 0) {
    height = u >= v ? h[0] + (h[1] - h[0]) * u + (h[2] - h[1]) * v
                    : h[0] + (h[2] - h[3]) * u + (h[3] - h[0]) * v;
  } else {
    height = u + v <= 1 ? h[0] + (h[1] - h[0]) * u + (h[3] - h[0]) * v
                        : h[2] + (h[3] - h[2]) * (1 - u) + (h[1] - h[2]) * (1 - v);
  }
  return cube.min.y + height * cube.size / kFullHeight;
}

// Whether a point is in geometry, with slopes made thinner on each side by `margin`.
inline bool is_solid_at(const Node& world, glm::dvec3 point, double margin = 0) {
  const IVec3 cell(glm::floor(point));
  if (!Cube{}.box().contains({cell, cell + 1})) return false;
  const PlacedNode leaf = leaf_at(world, cell);
  if (leaf.node->type() != NodeType::deformed) return !leaf.node->is_empty();
  const Shape shape = shape_of(*leaf.node);
  return point.y >=
             surface_at(shape.bottom, shape.diagonal, leaf.cube, point.x, point.z) + margin &&
         point.y < surface_at(shape.top, shape.diagonal, leaf.cube, point.x, point.z) - margin;
}

// Whether a 28 x 56 x 28 box overlaps geometry: exactly for solid cubes, by samples for slopes.
inline bool model_overlaps(const Node& world, Vec3 feet) {
  constexpr int kSamples = 6;
  constexpr double kRounding = 1e-3;
  const glm::dvec3 min = glm::dvec3(feet) - glm::dvec3(14, 0, 14);
  const glm::dvec3 max = glm::dvec3(feet) + glm::dvec3(14, 56, 14);
  bool overlaps = false;
  for_each_leaf(world, {IVec3(min) - 1, IVec3(max) + 2}, [&](const Node& leaf, const Cube& cube) {
    const glm::dvec3 low = glm::max(min, glm::dvec3(cube.min));
    const glm::dvec3 high = glm::min(max, glm::dvec3(cube.min + cube.size));
    if (low.x >= high.x || low.y >= high.y || low.z >= high.z) return;
    overlaps = overlaps || leaf.type() == NodeType::solid;
    const Shape shape = shape_of(leaf);
    for (int i = 0; i < kSamples * kSamples && !overlaps; ++i) {
      const int row = i / kSamples;
      const double x = low.x + (high.x - low.x) * (i % kSamples) / (kSamples - 1);
      const double z = low.z + (high.z - low.z) * row / (kSamples - 1);
      overlaps = std::min(high.y, surface_at(shape.top, shape.diagonal, cube, x, z)) >
                 std::max(low.y, surface_at(shape.bottom, shape.diagonal, cube, x, z)) + kRounding;
    }
  });
  return overlaps;
}

}  // namespace qek::test
