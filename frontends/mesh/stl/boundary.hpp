#pragma once

#include <vector>

#include "frontends/mesh/contacts.hpp"

// The exact surface between a world's solid and its air, as flat pieces that do not overlap.
namespace qek::mesh {

using Point = glm::dvec3;

// Convex, and anticlockwise seen from outside. A point that two facets share has the same bits in
// both.
struct Facet {
  static constexpr int kMaxPoints = 7;  // a square that three lines have cut
  std::array<Point, kMaxPoints> points{};
  int count = 0;
  Point normal{0};           // of unit length
  IVec3 leaf{0};             // the lowest corner of the cube behind it
  bool faces_slope = false;  // a deformed cube is in front of it
};

// Appends every facet that touches the box or its border, and perhaps a few more.
void list_facets(const Node& world, const Box& box, std::vector<Facet>& facets);

}  // namespace qek::mesh
