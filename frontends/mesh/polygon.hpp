#pragma once

#include <array>

#include "frontends/mesh/contacts.hpp"
#include "sim/world/shape.hpp"

namespace qek::mesh {

// Convex, and anticlockwise seen from outside.
struct Polygon {
  static constexpr int kMaxPoints = 8;  // a square that three lines have cut has seven
  std::array<Vec3, kMaxPoints> points{};
  int count = 0;

  // Leaves out a point that repeats the first or the last.
  void add(Vec3 point);
  // Along the normal, and twice as long as the area is large.
  Vec3 area_vector() const;
};

// The rectangle from `min` to `max`, which are equal on the face's axis.
Polygon rectangle(Face face, Vec3 min, Vec3 max);

// The whole of a contact, as `face`.
Polygon square_of(const Contact& contact, Face face);

// The top or bottom triangle of one of a shape's prisms.
Polygon prism_cap(const Shape& shape, const Cube& cube, int prism, Face face);

}  // namespace qek::mesh
