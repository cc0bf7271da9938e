#include "schemas/import/cube2/shapes/deformed.hpp"

#include <algorithm>

#include "sim/world/split.hpp"

namespace qek::importer {
namespace {

constexpr int kEighths = 8;
// In 128ths of a cube: far enough outside it to be out of the way, and safe to double at each
// level.
constexpr int kFarHeight = 1 << 16;

// GLM has these only for floats.
IVec3 cross_product(IVec3 a, IVec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
auto dot_product(const auto& a, const auto& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// The outward normals of a face's two triangles, each as long as twice its triangle's area.
std::array<IVec3, 2> normals_of(const std::array<IVec3, 8>& corners, Face face) {
  const int axis = axis_of(face);
  const int base = is_positive(face) ? 1 << axis : 0;
  int along = 1 << (axis + 1) % 3;
  int across = 1 << (axis + 2) % 3;
  if (!is_positive(face)) std::swap(along, across);
  const IVec3 a = corners[base];
  const IVec3 b = corners[base + along];
  const IVec3 c = corners[base + along + across];
  const IVec3 d = corners[base + across];
  const IVec3 first = cross_product(b - a, c - a);
  if (dot_product(first, d - a) <= 0) return {first, cross_product(c - a, d - a)};
  return {cross_product(b - a, d - a), cross_product(c - b, d - b)};
}

// Keeps the lower of two surfaces at each column. False if neither was the lower throughout.
bool lower_to(Heights& surface, const Heights& other) {
  const Heights before = surface;
  for (int i = 0; i < 4; ++i) surface[i] = std::min(surface[i], other[i]);
  return surface == before || surface == other;
}

}  // namespace

std::optional<Shape> vertical_shape(const OgzNode& leaf) {
  const std::array<IVec3, 8> corners = leaf.corners();
  Shape shape;
  for (int column = 0; column < 4; ++column) {
    const IVec3 foot(kColumnX[column], 0, kColumnZ[column]);
    const IVec3 bottom = corners[foot.x + 4 * foot.z];
    const IVec3 top = corners[foot.x + 4 * foot.z + 2];
    for (const IVec3 corner : {bottom, top}) {
      if (corner * IVec3(1, 0, 1) != foot * kEighths) return std::nullopt;
    }
    shape.bottom[column] = bottom.y * kFullHeight / kEighths;
    shape.top[column] = top.y * kFullHeight / kEighths;
  }
  const auto twist = [](const Heights& h) { return h[1] + h[3] - h[0] - h[2]; };
  shape.diagonal = (is_planar(shape.top) ? -twist(shape.bottom) : twist(shape.top)) > 0 ? 1 : 0;
  return shape;
}

Textures textures_shown(const OgzNode& leaf) {
  Textures shown = leaf.textures;
  if (leaf.type != NodeType::deformed) return shown;
  const std::array<IVec3, 8> corners = leaf.corners();
  std::array<int, kFaceCount> largest{};
  for (int face = 0; face < kFaceCount; ++face) {
    const std::array<IVec3, 2> normals = normals_of(corners, Face(face));
    for (int side = 0; side < kFaceCount; ++side) {
      const int area = dot_product(normals[0] + normals[1], normal_of(Face(side)));
      if (area <= largest[side]) continue;
      largest[side] = area;
      shown[side] = leaf.textures[face];
    }
  }
  return shown;
}

ConvexSolid::ConvexSolid(const OgzNode& leaf, const Cube& place, Faces faces)
    : place_(place), faces_(faces) {
  const std::array<IVec3, 8> corners = leaf.corners();
  for (int face = 0; face < kFaceCount; ++face) {
    add_plane(normal_of(Face(face)), corners);
    for (const IVec3 normal : normals_of(corners, Face(face))) add_plane(normal, corners);
  }
}

void ConvexSolid::add_plane(IVec3 normal, const std::array<IVec3, 8>& corners) {
  const auto is_the_same = [&](const Plane& plane) {
    const IVec3 known(plane.normal);
    return cross_product(known, normal) == IVec3(0) && dot_product(known, normal) >= 0;
  };
  if (normal == IVec3(0) || std::any_of(&planes_[0], &planes_[0] + count_, is_the_same)) return;
  int64_t least = INT64_MAX;
  int64_t most = INT64_MIN;
  for (const IVec3 corner : corners) {
    const int64_t product = int64_t{dot_product(normal, corner)} * place_.size;
    least = std::min(least, product);
    most = std::max(most, product);
  }
  const int64_t cell_span = int64_t{dot_product(glm::abs(normal), IVec3(kEighths))} * kCellSize;
  // Steeper than about 57 degrees, slopes of a cell each would be a row of teeth.
  const bool is_wall = 10 * normal.y * normal.y < 3 * dot_product(normal, normal);
  // A thin wall keeps the cells that its middle passes through, and so has no holes.
  const int64_t slack = is_wall ? std::min(cell_span / 4, (most - least - 1) / 2) : 0;
  planes_[count_++] = {normal, most, slack, cell_span, is_wall};
}

// Measured down from the cube's top for a ceiling, so that the lowest counts for both kinds.
Heights ConvexSolid::heights_in(const Plane& plane, const Cube& cube) const {
  const int start = plane.normal.y > 0 ? 0 : 1;
  const int64_t divisor = std::abs(plane.normal.y) * cube.size * kEighths;
  Heights heights{};
  for (int column = 0; column < 4; ++column) {
    const IVec3 corner = cube.min + IVec3(kColumnX[column], start, kColumnZ[column]) * cube.size;
    const int64_t depth = plane.reach - dot_product(plane.normal, (corner - place_.min) * kEighths);
    const int64_t half = (depth < 0 ? -divisor : divisor) / 2;
    heights[column] = static_cast<int>(
        std::clamp<int64_t>((depth * kFullHeight + half) / divisor, -kFarHeight, kFarHeight));
  }
  return heights;
}

Node ConvexSolid::part_in(const Cube& cube, WorkBudget& work) const {
  return part_in(cube, (1U << count_) - 1, work);
}

// `planes` has a bit for each that may still cut the cube.
Node ConvexSolid::part_in(const Cube& cube, uint32_t planes, WorkBudget& work) const {
  constexpr int kLargestRoundedSlope = 64;  // whose 128ths are half a unit
  if (!work.visit()) return {};
  const Point corner((cube.min - place_.min) * kEighths);
  Heights top{kFarHeight, kFarHeight, kFarHeight, kFarHeight};
  Heights underside = top;
  bool is_one_shape = cube.size <= kLargestRoundedSlope;
  for (uint32_t left = planes; left != 0; left &= left - 1) {
    const int index = __builtin_ctz(left);
    const Plane& plane = planes_[index];
    const Point nearest = glm::min(plane.normal, Point(0));
    const int64_t depth = plane.reach - dot_product(plane.normal, corner) -
                          dot_product(nearest, Point(cube.size * kEighths));
    if (depth <= plane.slack) return {};
    const int64_t span = plane.cell_span * (cube.size / kCellSize);
    if (plane.is_wall ? depth - span + plane.cell_span > plane.slack : depth >= span) {
      planes &= ~(1U << index);
    } else if (plane.is_wall ||
               !lower_to(plane.normal.y > 0 ? top : underside, heights_in(plane, cube))) {
      is_one_shape = false;
    }
  }
  if (planes == 0) return Node::solid(faces_);
  if (is_one_shape || cube.size == kCellSize) {
    Shape shape;
    if (top[0] != kFarHeight) shape.top = top;
    for (int i = 0; i < 4 && underside[0] != kFarHeight; ++i)
      shape.bottom[i] = kFullHeight - underside[i];
    return resample(shape, cube.size, faces_, work);
  }
  Node::Children children;
  for (int i = 0; i < 8; ++i) children[i] = part_in(cube.child(i), planes, work);
  return Node::subdivided(std::move(children));
}

}  // namespace qek::importer
