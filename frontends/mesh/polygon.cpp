#include "frontends/mesh/polygon.hpp"

#include <utility>

namespace qek::mesh {

void Polygon::add(Vec3 point) {
  const bool repeats = count > 0 && (point == points[0] || point == points[count - 1]);
  if (!repeats && count < kMaxPoints) points[count++] = point;
}

Vec3 Polygon::area_vector() const {
  Vec3 sum{0};
  for (int i = 2; i < count; ++i) {
    sum += glm::cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  return sum;
}

Polygon rectangle(Face face, Vec3 min, Vec3 max) {
  const int first = first_tangent(axis_of(face));
  const int second = second_tangent(axis_of(face));
  Polygon polygon{{min, min, max, min}, 4};
  polygon.points[1][first] = max[first];
  polygon.points[3][second] = max[second];
  if (!is_positive(face)) std::swap(polygon.points[1], polygon.points[3]);
  return polygon;
}

Polygon square_of(const Contact& contact, Face face) {
  Box box = contact.square.box();
  box.max[contact.axis] = box.min[contact.axis];
  return rectangle(face, box.min, box.max);
}

Polygon prism_cap(const Shape& shape, const Cube& cube, int prism, Face face) {
  std::array<int, 3> columns = shape.prism_columns(prism);  // anticlockwise seen from below
  if (is_positive(face)) std::swap(columns[1], columns[2]);
  const Heights& heights = is_positive(face) ? shape.top : shape.bottom;
  Polygon cap;
  for (const int column : columns) cap.add(column_point(cube, column, heights[column]));
  return cap;
}

}  // namespace qek::mesh
