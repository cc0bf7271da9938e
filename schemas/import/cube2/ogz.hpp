#pragma once

#include <array>
#include <vector>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"
#include "sim/world/query.hpp"

// A Cube 2 map, in its own units. Cube's axes are left-handed with Z up, so swapping Y and Z gives
// Qek's with no mirroring. All but a node's edges have been swapped.
namespace qek::importer {

inline constexpr size_t kMaxOgzNodes = 4'000'000;
inline constexpr size_t kMaxOgzEntities = 10'000;  // as in the engines
inline constexpr uint16_t kSkyTexture = 0;
inline constexpr uint16_t kDefaultTexture = 1;

template <class Vector>
Vector swap_y_and_z(Vector v) {
  return {v.x, v.z, v.y};
}

enum class EntityKind : uint8_t {
  other,
  light,
  model,
  start,
  pickup,
  objective,
  teleport,
  destination,
  pad
};

struct Entity {
  EntityKind kind = EntityKind::other;
  Vec3 position{0};
  uint16_t yaw = 0;  // Qek's, of a start or a destination
  int tag = 0;       // joins teleports to their destination
  Vec3 push{0};      // of a pad, in units a second

  bool is_where_people_play() const { return kind >= EntityKind::start; }
};

using Textures = std::array<uint16_t, kFaceCount>;

struct OgzNode {
  uint32_t first_child = 0;
  NodeType type = NodeType::empty;
  // What Cube calls its material.
  bool is_water : 1 = false;
  bool is_deadly : 1 = false;
  bool is_glass : 1 = false;
  bool is_clip : 1 = false;    // the whole cube blocks players, and does not show
  bool is_noclip : 1 = false;  // it shows, and does not block
  std::array<uint8_t, 12> edges{};
  Textures textures{};

  // In eighths of the cube, and in the order of a node's children.
  std::array<IVec3, 8> corners() const;
};

struct OgzPlace {
  uint32_t index = 0;
  Cube cube;
};

struct Ogz {
  std::string format;
  std::string title;
  std::string unknown_game;  // whose entities were not understood, if any
  int size = 0;
  std::vector<Entity> entities;
  std::vector<uint16_t> images;  // for each texture, the one that it is a variant of
  std::vector<OgzNode> nodes;    // the root is first

  OgzPlace root() const { return {0, {IVec3(0), size}}; }
  const OgzNode& operator[](const OgzPlace& place) const { return nodes[place.index]; }
  OgzPlace child(const OgzPlace& parent, int index) const {
    return {nodes[parent.index].first_child + index, parent.cube.child(index)};
  }
  // Nothing outside the map.
  std::optional<OgzPlace> leaf_at(Vec3 point) const;
  // Calls `visit(place)` for each leaf that overlaps `box`, empty ones too.
  void for_each_leaf(const Box& box, auto&& visit) const {
    if (box.overlaps(root().cube.box())) visit_leaves(root(), box, visit);
  }

 private:
  void visit_leaves(const OgzPlace& place, const Box& box, auto&& visit) const {
    if (nodes[place.index].type != NodeType::subdivided) return visit(place);
    for (unsigned left = children_overlapping(place.cube, box); left != 0; left &= left - 1) {
      visit_leaves(child(place, __builtin_ctz(left)), box, visit);
    }
  }
};

// Takes the file once it has been inflated.
Result<Ogz> read_ogz(ByteView plain);

// The slice of one unit that lies against a face of the box, outside it.
Box layer_beyond(const Box& box, Face face);

}  // namespace qek::importer
