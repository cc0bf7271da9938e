#include "frontends/mesh/surface.hpp"

#include <algorithm>
#include <cmath>

#include "frontends/mesh/cover.hpp"

namespace qek::mesh {
namespace {

// A tile is a rectangle on the grid, packed so that sorting brings together those that can join.
// From the low bits up, in cells: its end and start along one tangent, the same along the other,
// and its plane; then its material and face.
constexpr int kFieldBits = 10;
constexpr int kSpanBits = 2 * kFieldBits;
constexpr uint64_t kFieldMask = (1 << kFieldBits) - 1;
constexpr uint64_t kSpanMask = (1 << kSpanBits) - 1;

// Rounding leaves slivers where two slopes almost match. In square units.
constexpr float kMinArea = 1e-3F;

uint64_t tile_of(const Contact& contact, Face face, uint8_t material) {
  const Box box = contact.square.box();
  const int first = first_tangent(contact.axis);
  const int second = second_tangent(contact.axis);
  uint64_t tile = static_cast<uint64_t>(face) * kMaterialCount + material;
  for (const int units :
       {box.min[contact.axis], box.min[second], box.max[second], box.min[first], box.max[first]}) {
    tile = tile << kFieldBits | static_cast<uint64_t>(units / kCellSize);
  }
  return tile;
}

uint64_t field_of(uint64_t tile, int index) { return (tile >> (index * kFieldBits)) & kFieldMask; }

// Joins the tiles that meet end to start along the low tangent, then swaps the tangents.
void join_and_turn(std::vector<uint64_t>& tiles) {
  std::sort(tiles.begin(), tiles.end());
  size_t kept = 0;
  for (const uint64_t tile : tiles) {
    const bool continues = kept > 0 && tiles[kept - 1] >> kSpanBits == tile >> kSpanBits &&
                           field_of(tiles[kept - 1], 0) == field_of(tile, 1);
    if (continues) {
      tiles[kept - 1] += field_of(tile, 0) - field_of(tile, 1);
    } else {
      tiles[kept++] = tile;
    }
  }
  tiles.resize(kept);
  for (uint64_t& tile : tiles) {
    const uint64_t difference = (tile ^ (tile >> kSpanBits)) & kSpanMask;
    tile ^= difference | difference << kSpanBits;
  }
}

uint8_t material_on(const Node& leaf, Face face) {
  return leaf.faces()[static_cast<int>(face)] % kMaterialCount;
}

std::array<int8_t, 3> packed(Vec3 v) {
  return {static_cast<int8_t>(v.x), static_cast<int8_t>(v.y), static_cast<int8_t>(v.z)};
}

}  // namespace

void SurfaceBuilder::add_contact(const Contact& contact, Face face) {
  const PlacedNode& leaf = contact.behind(face);
  if (leaf.node->is_empty()) return;
  // The usual case, which needs no covers.
  if (leaf.node->type() == NodeType::solid && contact.ahead(face).node->is_empty()) {
    return tiles_.push_back(tile_of(contact, face, material_on(*leaf.node, face)));
  }
  const Cover own = cover_of(leaf, face);
  const Cover other = cover_of(contact.ahead(face), opposite(face));
  if (!own.any || other.is_whole()) return;
  const uint8_t material = material_on(*leaf.node, face);
  if (own.is_whole() && !other.any) {
    tiles_.push_back(tile_of(contact, face, material));
    return;
  }
  for (const Polygon& piece : uncovered(square_of(contact, face), own, other)) {
    add_polygon(piece, material);
  }
}

void SurfaceBuilder::add_slopes(const Node& leaf, const Cube& cube) {
  const Shape shape = shape_of(leaf);
  for (int prism = 0; prism < 2; ++prism) {
    if (shape.prism_thickness(prism) == 0) continue;
    for (const Face face : {Face::neg_y, Face::pos_y}) {
      if (is_flush(shape, prism, face)) continue;
      add_polygon(prism_cap(shape, cube, prism, face), material_on(leaf, face));
    }
  }
}

std::span<const Vertex> SurfaceBuilder::finish() {
  join_and_turn(tiles_);
  join_and_turn(tiles_);
  for (const uint64_t tile : tiles_) add_rectangle(tile);
  tiles_.clear();
  finished_.swap(vertices_);
  vertices_.clear();
  return finished_;
}

void SurfaceBuilder::add_polygon(const Polygon& polygon, uint8_t material) {
  const Vec3 area = polygon.area_vector();
  if (glm::length(area) < 2 * kMinArea) return;
  const auto normal = packed(glm::round(glm::normalize(area) * Vertex::kNormalScale));
  std::array<Vertex, Polygon::kMaxPoints> corners;
  for (int i = 0; i < polygon.count; ++i) {
    const auto away_from = [&](int other) {
      return direction_or(polygon.points[i] - polygon.points[other % polygon.count], Vec3(0));
    };
    const Vec3 outward = away_from(i + 1) + away_from(i + polygon.count - 1);
    corners[i] = {polygon.points[i], normal, static_cast<int8_t>(material),
                  packed(outward * Vertex::kOutwardScale)};
  }
  for (int i = 2; i < polygon.count; ++i) {
    vertices_.insert(vertices_.end(), {corners[0], corners[i - 1], corners[i]});
  }
}

void SurfaceBuilder::add_rectangle(uint64_t tile) {
  const auto units = [&](int index) {
    return static_cast<float>(field_of(tile, index) * kCellSize);
  };
  const auto face = static_cast<Face>(field_of(tile, 5) / kMaterialCount);
  const auto material = static_cast<int8_t>(field_of(tile, 5) % kMaterialCount);
  const int axis = axis_of(face);
  Vec3 min(units(4));
  Vec3 max(units(4));
  max[first_tangent(axis)] = units(0);
  min[first_tangent(axis)] = units(1);
  max[second_tangent(axis)] = units(2);
  min[second_tangent(axis)] = units(3);

  const Polygon corners = rectangle(face, min, max);
  const auto away = [](float at, float low, float high) {
    return static_cast<int8_t>(((at > low ? 1 : 0) - (at < high ? 1 : 0)) *
                               static_cast<int>(Vertex::kOutwardScale));
  };
  const auto normal = packed(Vec3(normal_of(face)) * Vertex::kNormalScale);
  std::array<Vertex, 4> quad;
  for (int i = 0; i < 4; ++i) {
    const Vec3 point = corners.points[i];
    quad[i] = {
        point,
        normal,
        material,
        {away(point.x, min.x, max.x), away(point.y, min.y, max.y), away(point.z, min.z, max.z)}};
  }
  vertices_.insert(vertices_.end(), {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
}

}  // namespace qek::mesh
