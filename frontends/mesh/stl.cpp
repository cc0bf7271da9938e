#include "frontends/mesh/stl.hpp"

#include <algorithm>
#include <tuple>

#include "frontends/mesh/polygon.hpp"
#include "sim/world/edit.hpp"

namespace qek::mesh {
namespace {

constexpr std::string_view kStlTitle = "Qek map";  // a text STL would start with "solid"
constexpr size_t kStlTitleBytes = 80;
constexpr size_t kStlHeaderBytes = kStlTitleBytes + sizeof(uint32_t);
constexpr size_t kStlTriangleBytes = 50;

class StlWriter {
 public:
  explicit StlWriter(float scale) : scale_(scale) {
    append_bytes(bytes_, bytes_of(kStlTitle));
    bytes_.resize(kStlHeaderBytes);
  }

  void add(Vec3 a, Vec3 b, Vec3 c) {
    add_vector(glm::normalize(glm::cross(b - a, c - a)));
    for (const Vec3 point : {a, b, c}) add_vector(point * scale_);
    append_number<uint16_t>(bytes_, 0);
  }

  void add(const Polygon& polygon) {
    for (int i = 2; i < polygon.count; ++i) {
      add(polygon.points[0], polygon.points[i - 1], polygon.points[i]);
    }
  }

  Bytes finish() {
    const auto count = static_cast<uint32_t>(stl_triangle_count(bytes_));
    std::memcpy(&bytes_[kStlTitleBytes], &count, sizeof count);
    return std::move(bytes_);
  }

 private:
  // Adding zero turns -0 into 0, since readers match vertices by their bytes.
  void add_vector(Vec3 v) {
    for (const float value : {v.x, -v.z, v.y}) append_number(bytes_, value + 0.0F);
  }

  float scale_;
  Bytes bytes_;
};

// An exposed part of a solid leaf's face.
struct Square {
  IVec3 leaf{0};
  IVec3 min{0};
  int size = 0;
  Face face = Face::neg_x;

  Polygon corners() const { return square_of({{}, {}, axis_of(face), {min, size}}, face); }
};

// Leaf by leaf. Where two cubes touch along an edge only, four faces share it, and readers pair
// them in the file's order.
std::vector<Square> exposed_squares(const Node& world) {
  std::vector<Square> squares;
  const auto collect = [&](const Contact& contact) {
    for (const bool positive : {false, true}) {
      const Face face = face_on(contact.axis, positive);
      const PlacedNode& leaf = contact.behind(face);
      if (leaf.node->type() != NodeType::solid) continue;
      squares.push_back({leaf.cube.min, contact.square.min, contact.square.size, face});
    }
  };
  const PlacedNode root{&world, {}};
  for_each_inner_contact(root, collect);
  for (int side = 0; side < kFaceCount; ++side) {
    for_each_contact(contact_across(root, static_cast<Face>(side), outside()), collect);
  }
  std::stable_sort(squares.begin(), squares.end(), [](const Square& a, const Square& b) {
    return std::tie(a.leaf.y, a.leaf.z, a.leaf.x) < std::tie(b.leaf.y, b.leaf.z, b.leaf.x);
  });
  return squares;
}

// The corners of all squares, sorted along each axis so that those on an edge are one range.
class CornerIndex {
 public:
  explicit CornerIndex(const std::vector<Square>& squares) {
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<uint32_t>& keys = keys_[axis];
      for (const Square& square : squares) {
        const Polygon corners = square.corners();
        for (int i = 0; i < corners.count; ++i) keys.push_back(key_of(corners.points[i], axis));
      }
      std::sort(keys.begin(), keys.end());
      keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    }
  }

  // Appends `from`, and then the corners on the way to `to`.
  void trace_edge(Vec3 from, Vec3 to, std::vector<Vec3>& outline) const {
    int axis = 0;
    while (from[axis] == to[axis]) ++axis;
    const std::vector<uint32_t>& keys = keys_[axis];
    const uint32_t last = key_of(to, axis);
    const int step = from[axis] < to[axis] ? 1 : -1;
    auto key = std::lower_bound(keys.begin(), keys.end(), key_of(from, axis));
    for (; *key != last; key += step) {
      outline.push_back(from);
      outline.back()[axis] = static_cast<float>(*key % kStops * kCellSize);
    }
  }

 private:
  static constexpr uint32_t kStops = kWorldSize / kCellSize + 1;

  static uint32_t key_of(Vec3 point, int axis) {
    const glm::uvec3 cell(IVec3(point) / kCellSize);
    return (cell[second_tangent(axis)] * kStops + cell[first_tangent(axis)]) * kStops + cell[axis];
  }

  std::array<std::vector<uint32_t>, 3> keys_;
};

// A square with other corners on its edges becomes a fan, so that it has no T-junction.
void write_solids(const Node& world, StlWriter& writer) {
  const std::vector<Square> squares = exposed_squares(world);
  const CornerIndex index(squares);
  std::vector<Vec3> outline;
  for (const Square& square : squares) {
    const Polygon corners = square.corners();
    outline.clear();
    for (int i = 0; i < 4; ++i) {
      index.trace_edge(corners.points[i], corners.points[(i + 1) % 4], outline);
    }
    if (outline.size() == 4) {
      writer.add(corners);
      continue;
    }
    const Vec3 centre = (corners.points[0] + corners.points[2]) / 2.0F;
    for (size_t i = 0; i < outline.size(); ++i) {
      writer.add(centre, outline[i], outline[(i + 1) % outline.size()]);
    }
  }
}

void write_slope(const Shape& shape, const Cube& cube, StlWriter& writer) {
  for (int prism = 0; prism < 2; ++prism) {
    if (shape.prism_thickness(prism) == 0) continue;
    writer.add(prism_cap(shape, cube, prism, Face::neg_y));
    writer.add(prism_cap(shape, cube, prism, Face::pos_y));
    // The third side is the diagonal: inside the shape, or else of no height.
    const std::array<int, 3> columns = shape.prism_columns(prism);
    for (int i = 0; i < 2; ++i) {
      const int from = columns[i];
      const int to = columns[i + 1];
      Polygon side;
      side.add(column_point(cube, from, shape.bottom[from]));
      side.add(column_point(cube, from, shape.top[from]));
      side.add(column_point(cube, to, shape.top[to]));
      side.add(column_point(cube, to, shape.bottom[to]));
      writer.add(side);
    }
  }
}

Node part_to_export(Node world, const StlOptions& options) {
  const Box kept = touched_cells(options.box);
  if (kept.empty()) return {};
  for (int axis = 0; axis < 3; ++axis) {
    Box before = Cube{}.box();
    Box after = before;
    before.max[axis] = kept.min[axis];
    after.min[axis] = kept.max[axis];
    for (const Box& box : {before, after}) {
      if (!box.empty()) world = edited(world, RegionEdit{EditOp::carve, box});
    }
  }
  if (!options.base || world.is_empty()) return world;
  Box slab = differing_box(world, Node{});
  slab.min.y = 0;
  slab.max.y = static_cast<int>(kFloorHeight);
  return edited(world, RegionEdit{EditOp::build, slab});
}

}  // namespace

Bytes encode_stl(const Node& world, const StlOptions& options) {
  const Node part = part_to_export(world, options);
  StlWriter writer(options.scale);
  write_solids(part, writer);
  for_each_leaf(part, Cube{}.box(), [&](const Node& leaf, const Cube& cube) {
    if (leaf.type() == NodeType::deformed) write_slope(shape_of(leaf), cube, writer);
  });
  return writer.finish();
}

size_t stl_triangle_count(ByteView stl) {
  return (stl.size() - kStlHeaderBytes) / kStlTriangleBytes;
}

}  // namespace qek::mesh
