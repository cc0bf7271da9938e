#include "frontends/mesh/stl/seams.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "sim/world/shape.hpp"

namespace qek::mesh {
namespace {

// Sixteen times a float's step at the world's far end, and 0.04% of a checkerboard's volume.
constexpr double kDentDepth = 1.0 / 1024;

// An edge is upright, or runs along x, z or a diagonal and climbs by 128ths. So a few whole numbers
// name its line, however its ends were rounded.
struct Line {
  uint64_t name = 0;
  int axis = 0;  // on which places along it are measured
};

Line line_through(Point a, Point b) {
  const Point run = b - a;
  const auto pack = [](int heading, double beside, double slope, double height) {
    const auto bits = [](double number, int count) {
      return static_cast<uint64_t>(std::llround(number)) & ((uint64_t{1} << count) - 1);
    };
    return bits(heading, 3) << 48 | bits(beside, 13) << 35 | bits(slope, 10) << 25 |
           bits(height, 25);
  };
  if (run.x == 0 && run.z == 0) return {pack(0, a.x, 0, a.z), 1};
  const int axis = run.x != 0 ? 0 : 2;
  const double sideways = std::round(run[2 - axis] / run[axis]);  // -1, 0 or 1
  const double slope = std::round(run.y / run[axis] * kFullHeight);
  const int heading = axis == 2 ? 1 : 3 + static_cast<int>(sideways);
  return {
      pack(heading, a[2 - axis] - sideways * a[axis], slope, a.y * kFullHeight - slope * a[axis]),
      axis};
}

// It grows with the angle of (x, y), from 0 to 4, and needs no trigonometry.
double turn_of(double x, double y) {
  const double share = x / (std::abs(x) + std::abs(y));
  return y >= 0 ? 1 - share : 3 + share;
}

}  // namespace

void Seams::join(std::span<const Facet> facets) {
  facets_ = facets;
  added_.clear();
  edges_.clear();
  for (uint32_t index = 0; index < facets.size(); ++index) {
    const Facet& facet = facets[index];
    for (int side = 0; side < facet.count; ++side) {
      const Point from = facet.points[side];
      const Point to = facet.points[(side + 1) % facet.count];
      const Line line = line_through(from, to);
      edges_.push_back({line.name, from[line.axis], to[line.axis], index, side});
    }
  }
  std::sort(edges_.begin(), edges_.end(), [](const Edge& a, const Edge& b) {
    return a.line != b.line ? a.line < b.line : std::min(a.from, a.to) < std::min(b.from, b.to);
  });
  for (size_t first = 0, end = 0; first < edges_.size(); first = end) {
    while (end < edges_.size() && edges_[end].line == edges_[first].line) ++end;
    join_line(std::span(edges_).subspan(first, end - first));
  }
  std::sort(added_.begin(), added_.end(), [](const AddedPoint& a, const AddedPoint& b) {
    return std::tie(a.facet, a.side, a.order) < std::tie(b.facet, b.side, b.order);
  });
}

// The edges are in order of their lower ends.
void Seams::join_line(std::span<const Edge> edges) {
  corners_.clear();
  for (const Edge& edge : edges) {
    const Facet& facet = facets_[edge.facet];
    corners_.push_back({edge.from, facet.points[edge.side]});
    corners_.push_back({edge.to, facet.points[(edge.side + 1) % facet.count]});
  }
  std::sort(corners_.begin(), corners_.end(),
            [](const Corner& a, const Corner& b) { return a.along < b.along; });
  covering_.clear();
  for (size_t next = 1; next < corners_.size(); ++next) {
    const Corner& corner = corners_[next - 1];
    if (corner.along == corners_[next].along) continue;
    std::erase_if(covering_,
                  [&](const Edge& edge) { return std::max(edge.from, edge.to) <= corner.along; });
    for (const Edge& edge : covering_) add_point(edge, corner);
    while (!edges.empty() && std::min(edges[0].from, edges[0].to) <= corner.along) {
      covering_.push_back(edges[0]);
      edges = edges.subspan(1);
    }
    if (covering_.size() > 2) part_wedges(corner, corners_[next]);
  }
}

// Round the line, wedges of solid and of air take turns. Each solid one has a facet whose edge runs
// backwards along the line, and then one whose edge runs forwards.
void Seams::part_wedges(const Corner& start, const Corner& end) {
  const Point along = glm::normalize(end.point - start.point);
  const bool is_upright = along.x == 0 && along.z == 0;
  const Point right =
      glm::normalize(glm::cross(along, is_upright ? Point(1, 0, 0) : Point(0, 1, 0)));
  const Point up = glm::cross(along, right);
  const auto turn = [&](const Edge& edge) {
    const Point into_facet =
        glm::cross(facets_[edge.facet].normal, edge.from < edge.to ? along : -along);
    return turn_of(glm::dot(into_facet, right), glm::dot(into_facet, up));
  };
  std::sort(covering_.begin(), covering_.end(),
            [&](const Edge& a, const Edge& b) { return turn(a) < turn(b); });
  const size_t count = covering_.size();
  int wedge = 0;
  for (size_t i = 0; i < count; ++i) {
    const Edge& forwards = covering_[i];
    const Edge& backwards = covering_[(i + count - 1) % count];
    if (forwards.from > forwards.to || wedge++ == 0) continue;
    // Each dent has a place of its own along the line too, in case two wedges lie very close.
    const double share = 1.0 / wedge;
    const Point outward =
        glm::normalize(facets_[forwards.facet].normal + facets_[backwards.facet].normal);
    const Corner dent{glm::mix(start.along, end.along, share),
                      glm::mix(start.point, end.point, share) - outward * kDentDepth};
    add_point(forwards, dent);
    add_point(backwards, dent);
  }
}

void Seams::add_point(const Edge& edge, const Corner& corner) {
  added_.push_back(
      {edge.facet, edge.side, edge.from < edge.to ? corner.along : -corner.along, corner.point});
}

void Seams::trace_outline(uint32_t facet, std::vector<Point>& outline) const {
  outline.clear();
  auto added = std::partition_point(added_.begin(), added_.end(),
                                    [&](const AddedPoint& each) { return each.facet < facet; });
  for (int side = 0; side < facets_[facet].count; ++side) {
    outline.push_back(facets_[facet].points[side]);
    for (; added != added_.end() && added->facet == facet && added->side == side; ++added) {
      outline.push_back(added->point);
    }
  }
}

}  // namespace qek::mesh
