#pragma once

#include <array>

#include "sim/world/node.hpp"

namespace qek {

// Heights inside a cube are 128ths of its size.
inline constexpr int kFullHeight = 128;
inline constexpr int kHighestBottom = 127;  // the most that an offset byte holds

// A cube's four vertical edges are its columns, at (x0,z0), (x1,z0), (x1,z1) and (x0,z1).
// Corner i is the bottom of column i, and corner i + 4 is its top.
using Heights = std::array<int, 4>;
inline constexpr std::array<int, 4> kColumnX{0, 1, 1, 0};
inline constexpr std::array<int, 4> kColumnZ{0, 0, 1, 1};

// The one shape that drawing, collision, ray casts and STL give a cube: two triangular prisms,
// each of them convex. The default is a whole cube.
struct Shape {
  Heights bottom{};
  Heights top{kFullHeight, kFullHeight, kFullHeight, kFullHeight};
  int diagonal = 0;  // the prisms meet between this column, 0 or 1, and the opposite one

  // The columns of prism 0 or 1, in the cube's order. The first and last are on the diagonal.
  std::array<int, 3> prism_columns(int prism) const {
    const int first = diagonal + 2 * prism;
    return {first, (first + 1) % 4, (first + 2) % 4};
  }
  // The sum of a prism's three column lengths. At zero it has no volume, and is not there.
  int prism_thickness(int prism) const;

  bool operator==(const Shape&) const = default;
};

inline bool is_planar(const Heights& h) { return h[0] + h[2] == h[1] + h[3]; }

Shape shape_of(const Corners& corners);
Shape shape_of(const Node& leaf);  // solid or deformed

// The simplest node with these heights, clamped into the cube: empty, solid or deformed.
Node node_with_heights(const Heights& bottom, const Heights& top, Faces faces);

// Exact: a float holds every such point.
inline Vec3 column_point(const Cube& cube, int column, int height) {
  return Vec3(cube.min) + Vec3(kColumnX[column] * cube.size,
                               static_cast<float>(height * cube.size) / kFullHeight,
                               kColumnZ[column] * cube.size);
}

// One half of a deformed cube, in world units, in the order of Shape::prism_columns.
struct Prism {
  using Triangle = std::array<Vec3, 3>;
  Triangle bottom;
  Triangle top;

  // These point outwards, and are not of unit length.
  Vec3 top_normal() const { return glm::cross(top[2] - top[0], top[1] - top[0]); }
  Vec3 bottom_normal() const { return glm::cross(bottom[1] - bottom[0], bottom[2] - bottom[0]); }
  Vec3 diagonal_normal() const { return glm::cross(top[2] - top[0], kUp); }
};

// Calls `visit(prism)` for each of the cube's prisms that has any volume.
void for_each_prism(const Shape& shape, const Cube& cube, auto&& visit) {
  for (int half = 0; half < 2; ++half) {
    if (shape.prism_thickness(half) == 0) continue;
    const std::array<int, 3> columns = shape.prism_columns(half);
    Prism prism;
    for (int i = 0; i < 3; ++i) {
      prism.bottom[i] = column_point(cube, columns[i], shape.bottom[columns[i]]);
      prism.top[i] = column_point(cube, columns[i], shape.top[columns[i]]);
    }
    visit(prism);
  }
}

}  // namespace qek
