#pragma once

#include <array>
#include <span>

#include "sim/random.hpp"
#include "tests/support/worlds.hpp"

namespace qek::mesh::testing {

using Triangle = std::array<glm::dvec3, 3>;

inline Random any_random() { return {static_cast<uint64_t>(test::any_int(0, 1 << 30))}; }

inline int pick(Random& random, int count) { return static_cast<int>(random.below(count)); }

// Corners are often at their limits, where faces turn flush and prisms vanish.
inline Node random_slope(Random& random, Faces faces) {
  Corners corners{};
  for (int i = 0; i < 8; ++i) {
    const int depth = std::array{0, 0, 0, 64, 128, pick(random, 128)}[pick(random, 6)];
    corners[i] = static_cast<int8_t>(i < 4 ? std::min(depth, 127) * pick(random, 2) : -depth);
  }
  return Node::deformed(corners, faces);
}

// Replaces one cube, of any size up to `largest`, somewhere in `region`.
inline Node with_random_cube(const Node& world, Random& random, Cube region, int largest,
                             bool slopes) {
  const int size = largest >> pick(random, __builtin_ctz(largest));
  const auto place = [&] { return pick(random, region.size / size) * size; };
  const Cube cube{region.min + IVec3{place(), place(), place()}, size};
  const Faces faces = all_faces(static_cast<uint8_t>(pick(random, 3)));
  const int kind = pick(random, slopes ? 5 : 3);
  const Node node = kind == 0  ? Node{}
                    : kind < 3 ? Node::solid(faces)
                               : random_slope(random, faces);
  return edited(world, Patch{{{cube, node}}});
}

inline Node random_world(Random& random, Cube region, int cubes, int largest, bool slopes) {
  Node world;
  for (int i = 0; i < cubes; ++i) world = with_random_cube(world, random, region, largest, slopes);
  return world;
}

// In either of the world's far corners, so that its boundary is tested too.
inline Cube any_small_region() {
  constexpr int kSize = 32;
  return {IVec3(test::any_bool() ? 0 : kWorldSize - kSize), kSize};
}

inline glm::dvec3 area_vector(const Triangle& triangle) {
  return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) / 2.0;
}

inline double enclosed_volume(std::span<const Triangle> triangles) {
  double volume = 0;
  for (const Triangle& triangle : triangles) {
    volume += glm::dot(triangle[0] - triangles[0][0], area_vector(triangle)) / 3;
  }
  return volume;
}

inline double total_area(std::span<const Triangle> triangles) {
  double area = 0;
  for (const Triangle& triangle : triangles) area += glm::length(area_vector(triangle));
  return area;
}

// Counted cell by cell, for a world with no slopes.
inline double exposed_area(const Node& world, Cube region) {
  const auto is_solid = [&](IVec3 cell) {
    return region.box().contains({cell, cell + 1}) && !leaf_at(world, cell).node->is_empty();
  };
  const int cells = region.size / kCellSize;
  int faces = 0;
  for (int i = 0; i < cells * cells * cells; ++i) {
    const IVec3 cell =
        region.min + IVec3(i % cells, i / cells % cells, i / cells / cells) * kCellSize;
    if (!is_solid(cell)) continue;
    for (int side = 0; side < kFaceCount; ++side) {
      faces += is_solid(cell + normal_of(static_cast<Face>(side)) * kCellSize) ? 0 : 1;
    }
  }
  return faces * kCellSize * kCellSize;
}

inline Node with_box(const Node& world, const Box& box) {
  return test::with_box(world, box.min, box.max);
}

}  // namespace qek::mesh::testing
