#pragma once

#include <span>

#include "frontends/mesh/stl/boundary.hpp"

namespace qek::mesh {

// Makes facets meet so that every edge has exactly two. Where an edge is longer than those that it
// meets, it takes their corners. Where solids touch only along an edge, all but one are dented
// there by a thousandth of a unit.
class Seams {
 public:
  // An edge comes out right if `facets` holds every facet that touches it.
  void join(std::span<const Facet> facets);

  // A facet's corners, and the points that its edges have gained, in order.
  void trace_outline(uint32_t facet, std::vector<Point>& outline) const;

 private:
  struct Edge {
    uint64_t line = 0;
    double from = 0;  // along the line
    double to = 0;
    uint32_t facet = 0;
    int side = 0;  // it starts at this corner
  };
  struct Corner {
    double along = 0;
    Point point{0};
  };
  struct AddedPoint {
    uint32_t facet = 0;
    int side = 0;
    double order = 0;  // grows from the side's start to its end
    Point point{0};
  };

  void join_line(std::span<const Edge> edges);
  void part_wedges(const Corner& start, const Corner& end);
  void add_point(const Edge& edge, const Corner& corner);

  std::span<const Facet> facets_;
  std::vector<AddedPoint> added_;  // in order of facet, side and place

  // Kept for their memory.
  std::vector<Edge> edges_;
  std::vector<Corner> corners_;
  std::vector<Edge> covering_;  // the edges along one stretch between two corners
};

}  // namespace qek::mesh
