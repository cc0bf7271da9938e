#pragma once

#include <cstdint>

#include "sim/math.hpp"

namespace qek {

inline constexpr int kWorldLog2 = 10;
inline constexpr int kWorldSize = 1 << kWorldLog2;
inline constexpr int kCellSize = 2;
inline constexpr float kFloorHeight = 16;
inline constexpr int kMaterialCount = 8;

enum class Face : uint8_t { neg_x, pos_x, neg_y, pos_y, neg_z, pos_z };
inline constexpr int kFaceCount = 6;

constexpr int axis_of(Face face) { return static_cast<int>(face) / 2; }
constexpr bool is_positive(Face face) { return static_cast<int>(face) % 2 == 1; }
constexpr Face face_on(int axis, bool positive) { return Face(axis * 2 + (positive ? 1 : 0)); }
constexpr Face opposite(Face face) { return face_on(axis_of(face), !is_positive(face)); }

inline IVec3 normal_of(Face face) {
  IVec3 normal{0};
  normal[axis_of(face)] = is_positive(face) ? 1 : -1;
  return normal;
}

// The region [min, max), in world units.
struct Box {
  IVec3 min{0};
  IVec3 max{0};

  IVec3 size() const { return max - min; }
  bool empty() const { return min.x >= max.x || min.y >= max.y || min.z >= max.z; }
  bool overlaps(const Box& other) const { return !intersection(other).empty(); }
  bool contains(const Box& other) const { return intersection(other) == other; }
  Box intersection(const Box& other) const {
    return {glm::max(min, other.min), glm::min(max, other.max)};
  }

  bool operator==(const Box&) const = default;
  static void list_fields(auto&& field) {
    field("min", &Box::min);
    field("max", &Box::max);
  }
};

// The smallest box that holds both. An empty one adds nothing.
inline Box enclosing(const Box& a, const Box& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

// The place of one octree node. The default is the root's.
struct Cube {
  IVec3 min{0};
  int size = kWorldSize;

  Box box() const { return {min, min + size}; }
  Cube child(int index) const {
    const int half = size / 2;
    return {min + IVec3(index & 1, (index >> 1) & 1, index >> 2) * half, half};
  }
  // The child that holds `point`, which is inside this cube.
  int child_index(IVec3 point) const {
    const IVec3 side = (point - min) / (size / 2);
    return side.x + 2 * side.y + 4 * side.z;
  }
  // Whether a node of the world could stand here.
  bool is_aligned() const;

  bool operator==(const Cube&) const = default;
  static void list_fields(auto&& field) {
    field("min", &Cube::min);
    field("size", &Cube::size);
  }
};

// `box` clamped to the world, then grown to the cells that it touches.
Box touched_cells(const Box& box);

}  // namespace qek
