#include "frontends/mesh/cover.hpp"

#include <algorithm>

namespace qek::mesh {
namespace {

// The line through two points of a face, keeping the side that `towards` points to.
HalfPlane half_plane(Face face, Vec3 from, Vec3 to, Vec3 towards) {
  const Vec3 across = glm::cross(Vec3(normal_of(face)), to - from);
  return {from, glm::dot(across, towards) > 0 ? across : -across};
}

Cover side_cover(const Shape& shape, const Cube& cube, Face face) {
  static constexpr std::array<std::array<int, 2>, kFaceCount> kColumnsOfSide{
      {{0, 3}, {1, 2}, {}, {}, {0, 1}, {3, 2}}};
  const int first = kColumnsOfSide[static_cast<int>(face)][0];
  const int second = kColumnsOfSide[static_cast<int>(face)][1];
  Cover cover{shape.top[first] > shape.bottom[first] || shape.top[second] > shape.bottom[second]};
  const auto limit = [&](const Heights& heights, int unlimited, Vec3 towards) {
    if (heights[first] == unlimited && heights[second] == unlimited) return;
    cover.limits[cover.limit_count++] =
        half_plane(face, column_point(cube, first, heights[first]),
                   column_point(cube, second, heights[second]), towards);
  };
  limit(shape.bottom, 0, kUp);
  limit(shape.top, kFullHeight, -kUp);
  return cover;
}

Cover cap_cover(const Shape& shape, const Cube& cube, Face face) {
  const bool first = is_flush(shape, 0, face);
  const bool second = is_flush(shape, 1, face);
  if (first == second) return {first};
  const std::array<int, 3> columns = shape.prism_columns(first ? 0 : 1);
  const auto point = [&](int corner) { return column_point(cube, columns[corner], 0); };
  return {true, {half_plane(face, point(0), point(2), point(1) - point(0))}, 1};
}

// Nothing remains of a polygon that only touches the half plane.
Polygon clipped(const Polygon& polygon, const HalfPlane& keep) {
  // Every input is a short binary fraction, so in double precision the signs are exact.
  const auto depth = [&](Vec3 point) {
    return glm::dot(glm::dvec3(point - keep.origin), glm::dvec3(keep.inward));
  };
  Polygon result;
  for (int i = 0; i < polygon.count; ++i) {
    const Vec3 from = polygon.points[i];
    const Vec3 to = polygon.points[(i + 1) % polygon.count];
    const double from_depth = depth(from);
    const double to_depth = depth(to);
    if (from_depth >= 0) result.add(from);
    if (from_depth * to_depth < 0) {
      result.add(from + (to - from) * static_cast<float>(from_depth / (from_depth - to_depth)));
    }
  }
  return result.count >= 3 ? result : Polygon{};
}

}  // namespace

bool is_flush(const Shape& shape, int prism, Face face) {
  const std::array<int, 3> columns = shape.prism_columns(prism);
  return shape.prism_thickness(prism) > 0 &&
         std::all_of(columns.begin(), columns.end(), [&](int column) {
           return is_positive(face) ? shape.top[column] == kFullHeight : shape.bottom[column] == 0;
         });
}

Cover cover_of(const PlacedNode& leaf, Face face) {
  if (leaf.node->type() != NodeType::deformed) return {!leaf.node->is_empty()};
  const Shape shape = shape_of(*leaf.node);
  return axis_of(face) == 1 ? cap_cover(shape, leaf.cube, face)
                            : side_cover(shape, leaf.cube, face);
}

std::array<Polygon, 2> uncovered(const Polygon& square, const Cover& own, const Cover& other) {
  std::array<Polygon, 2> pieces{};
  if (!own.any) return pieces;
  if (!other.any) pieces[0] = square;
  for (int i = 0; other.any && i < other.limit_count; ++i) {
    pieces[i] = clipped(square, {other.limits[i].origin, -other.limits[i].inward});
  }
  for (Polygon& piece : pieces) {
    for (int i = 0; i < own.limit_count; ++i) piece = clipped(piece, own.limits[i]);
  }
  return pieces;
}

}  // namespace qek::mesh
