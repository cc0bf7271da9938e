#include "sim/world/piece.hpp"

#include <bit>

namespace qek {
namespace {

// The cells of one bin, a bit for each.
class CellSet {
 public:
  void add(const Box& box) {
    for (int y = box.min.y; y < box.max.y; ++y) layers_[y] |= footprint(box);
  }

  // Takes out a box that has been grown as far as it goes; an empty one when no cell is left.
  Box take_box() {
    for (int y = 0; y < kSide; ++y) {
      if (layers_[y] == 0) continue;
      const int bit = std::countr_zero(layers_[y]);
      const IVec3 min{bit % kSide, y, bit / kSide};
      Box box{min, min + 1};
      for (const int axis : {0, 2, 1}) {
        for (Box grown = box; ++grown.max[axis] <= kSide && holds(grown);) box = grown;
      }
      for (int layer = y; layer < box.max.y; ++layer) layers_[layer] &= ~footprint(box);
      return box;
    }
    return {};
  }

 private:
  static constexpr int kSide = kBinSize / kCellSize;

  static uint64_t footprint(const Box& box) {
    constexpr uint64_t kEveryRow = 0x0101010101010101;
    const uint64_t row = (1U << box.max.x) - (1U << box.min.x);
    return row * (kEveryRow >> (64 - kSide * box.size().z)) << (kSide * box.min.z);
  }

  // A box grows upwards last, so only its top layer can be new.
  bool holds(const Box& box) const { return (footprint(box) & ~layers_[box.max.y - 1]) == 0; }

  std::array<uint64_t, kSide> layers_{};
};

}  // namespace

void list_pieces(const PlacedNode& placed, std::vector<Piece>& pieces) {
  if (!placed.node->is_subdivided()) {
    pieces.emplace_back(*placed.node, placed.cube);
    return;
  }
  const IVec3 origin = placed.cube.min;
  CellSet solid;
  const auto add_leaf = [&](const Node& leaf, const Cube& cube) {
    if (const Piece piece(leaf, cube); piece.is_deformed()) {
      pieces.push_back(piece);
    } else {
      solid.add(Cube{(cube.min - origin) / kCellSize, cube.size / kCellSize}.box());
    }
  };
  for_each_leaf(*placed.node, placed.cube.box(), add_leaf, placed.cube);
  for (Box box = solid.take_box(); !box.empty(); box = solid.take_box()) {
    pieces.emplace_back(Box{origin + box.min * kCellSize, origin + box.max * kCellSize});
  }
}

}  // namespace qek
