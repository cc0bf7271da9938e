#pragma once

#include "frontends/mesh/polygon.hpp"

namespace qek::mesh {

// The points on one side of a line in a face.
struct HalfPlane {
  Vec3 origin{0};
  Vec3 inward{0};
};

// The part of one face of its cube that a leaf fills.
struct Cover {
  bool any = false;
  std::array<HalfPlane, 2> limits{};  // what they cut away never overlaps
  int limit_count = 0;

  bool is_whole() const { return any && limit_count == 0; }
};

Cover cover_of(const PlacedNode& leaf, Face face);

// Whether a prism's top or bottom lies in that face of its cube, and so counts as cover.
bool is_flush(const Shape& shape, int prism, Face face);

// The pieces of `square` that `own` fills and `other` does not. Either may have no points.
std::array<Polygon, 2> uncovered(const Polygon& square, const Cover& own, const Cover& other);

}  // namespace qek::mesh
