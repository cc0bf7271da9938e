#include "frontends/render/world/floor_plane.hpp"

namespace qek::render {
namespace {

constexpr int kJustBelowFloor = static_cast<int>(kFloorHeight) - 1;

// Whether the node is solid all across, just below the floor plane.
bool hides_floor(const PlacedNode& placed) {
  if (!placed.node->is_subdivided()) return placed.node->type() == NodeType::solid;
  const int first =
      placed.cube.child_index({placed.cube.min.x, kJustBelowFloor, placed.cube.min.z});
  for (const int across : {0, 1, 4, 5}) {
    if (!hides_floor(mesh::part_of(placed, first + across))) return false;
  }
  return true;
}

}  // namespace

void FloorPlane::update(const Node& world) {
  if (world_ == world) return;
  world_ = world;
  const auto corner_of = [](size_t tile) {
    return IVec3(tile % kTilesAcross, 0, tile / kTilesAcross) * kTileSize;
  };
  Tiles shown;
  for (size_t tile = 0; tile < shown.size(); ++tile) {
    shown[tile] = !hides_floor(find_node(world, {corner_of(tile), kTileSize}));
  }
  if (shown == shown_) return;
  shown_ = shown;

  constexpr auto kUpward = static_cast<int8_t>(mesh::Vertex::kNormalScale);
  std::vector<mesh::Vertex> vertices;
  for (size_t tile = 0; tile < shown.size(); ++tile) {
    if (!shown[tile]) continue;
    const Vec3 min = Vec3(corner_of(tile)) + kUp * kFloorHeight;
    const mesh::Polygon square =
        mesh::rectangle(Face::pos_y, min, min + Vec3(kTileSize, 0, kTileSize));
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
      vertices.push_back({square.points[corner], {0, kUpward, 0}, kMaterial});
    }
  }
  faces_.emplace(vertices);
}

}  // namespace qek::render
