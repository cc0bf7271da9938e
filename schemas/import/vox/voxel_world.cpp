#include "schemas/import/vox/voxel_world.hpp"

#include <algorithm>
#include <memory>

#include "schemas/import/tidy_world.hpp"
#include "schemas/materials.hpp"

namespace qek::importer {
namespace {

// Brightness, and how much bluer and redder than grey. Hue counts for more than brightness, or a
// grey road would turn to moss and a dark hedge to slate.
IVec3 appearance_of(uint32_t colour) {
  const IVec3 rgb = static_cast<int>(colour) >> IVec3(16, 8, 0) & 0xFF;
  const int brightness = (3 * rgb.r + 6 * rgb.g + rgb.b) / 10;
  return {brightness, 3 * (rgb.b - brightness) / 2, 2 * (rgb.r - brightness)};
}

// A material for each cell of the world, in bricks that are made when they are first written.
class CellGrid {
 public:
  explicit CellGrid(int cell_size) : cell_size_(cell_size) {}

  void set(IVec3 point, uint8_t material, WorkBudget& work) {
    std::unique_ptr<Brick>& brick = bricks_[brick_index(point)];
    if (!brick && !work.visit(sizeof(Brick) / 8)) return;
    if (!brick) brick = std::make_unique<Brick>();
    (*brick)[cell_index(point)] = material + 1;
  }

  Node node_at(const Cube& cube, WorkBudget& work) const {
    if (cube.size <= kBrickCells * cell_size_) {
      const Brick* brick = bricks_[brick_index(cube.min)].get();
      return brick != nullptr ? node_in(*brick, cube, work) : Node();
    }
    Node::Children children;
    for (int i = 0; i < 8; ++i) children[i] = node_at(cube.child(i), work);
    return Node::subdivided(std::move(children));
  }

 private:
  static constexpr int kBrickCells = 8;
  static constexpr int kBricksPerSide = kWorldSize / kCellSize / kBrickCells;
  using Brick = std::array<uint8_t, kBrickCells * kBrickCells * kBrickCells>;  // 0 is empty

  static int index_in(IVec3 place, int side) { return (place.z * side + place.y) * side + place.x; }
  int brick_index(IVec3 point) const {
    return index_in(point / (cell_size_ * kBrickCells), kBricksPerSide);
  }
  int cell_index(IVec3 point) const {
    return index_in(point / cell_size_ % kBrickCells, kBrickCells);
  }

  Node node_in(const Brick& brick, const Cube& cube, WorkBudget& work) const {
    if (cube.size == cell_size_) {
      const uint8_t cell = brick[cell_index(cube.min)];
      return cell == 0 ? Node() : Node::solid(all_faces(cell - 1));
    }
    if (work.exceeded()) return {};
    Node::Children children;
    for (int i = 0; i < 8; ++i) children[i] = node_in(brick, cube.child(i), work);
    Node node = Node::subdivided(std::move(children));
    if (node.is_subdivided()) work.visit(8);
    return node;
  }

  int cell_size_;
  std::vector<std::unique_ptr<Brick>> bricks_{size_t{kBricksPerSide} * kBricksPerSide *
                                              kBricksPerSide};
};

}  // namespace

uint8_t nearest_material(uint32_t colour) {
  const auto distance = [&](uint32_t other) {
    const IVec3 gap = appearance_of(colour) - appearance_of(other);
    return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
  };
  const auto nearest =
      std::min_element(material::kColours.begin(), material::kColours.end(),
                       [&](uint32_t a, uint32_t b) { return distance(a) < distance(b); });
  return static_cast<uint8_t>(nearest - material::kColours.begin());
}

Result<Node> voxel_world(const Vox& vox, const Frame& frame) {
  std::array<uint8_t, 256> materials{};
  std::transform(vox.colours.begin(), vox.colours.end(), materials.begin(), nearest_material);
  WorkBudget work{kMaxBuiltNodes};
  CellGrid grid(std::max(frame.magnification(), kCellSize));
  for_each_voxel(vox, [&](IVec3 voxel, uint8_t colour) {
    const IVec3 point = upright(voxel);
    if (!frame.kept.overlaps({point, point + 1})) return;
    grid.set((point - frame.origin) * frame.magnification(), materials[colour], work);
  });
  const Node world = grid.node_at({}, work);
  return tidy_world(world, work);
}

}  // namespace qek::importer
