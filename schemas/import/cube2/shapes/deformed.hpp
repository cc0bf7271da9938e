#pragma once

#include "schemas/import/cube2/ogz.hpp"
#include "sim/world/shape.hpp"
#include "sim/world/work.hpp"

// Cube's deformed cubes, whose corners move on all three axes.
namespace qek::importer {

// Of a leaf that is deformed only vertically. It folds outward, as Cube's faces do.
std::optional<Shape> vertical_shape(const OgzNode& leaf);

// For each direction, the texture of the face that shows most from there.
Textures textures_shown(const OgzNode& leaf);

// A deformed leaf that stands at `place` in the world, as the space behind all of its faces.
class ConvexSolid {
 public:
  ConvexSolid(const OgzNode& leaf, const Cube& place, Faces faces);

  // Its part in `cube`. Floors and ceilings become slopes, and walls are made of cells.
  Node part_in(const Cube& cube, WorkBudget& work) const;

 private:
  using Point = glm::vec<3, int64_t>;  // in eighths of a unit, from the place's lowest corner

  // The solid lies where a point's product with the normal is at most `reach`.
  struct Plane {
    Point normal{0};
    int64_t reach = 0;
    int64_t slack = 0;  // how deep a wall may cut into a cell that stays empty
    int64_t cell_span = 0;
    bool is_wall = false;
  };
  static constexpr size_t kMostPlanes = 18;  // two for each face, and the bounds

  void add_plane(IVec3 normal, const std::array<IVec3, 8>& corners);
  Heights heights_in(const Plane& plane, const Cube& cube) const;
  Node part_in(const Cube& cube, uint32_t planes, WorkBudget& work) const;

  Cube place_;
  Faces faces_;
  std::array<Plane, kMostPlanes> planes_;
  size_t count_ = 0;
};

}  // namespace qek::importer
