#pragma once

#include <vector>

#include "sim/world/lanes.hpp"
#include "sim/world/query.hpp"

namespace qek {

// What rays and players run into: a solid box, or one deformed cube.
class Piece {
 public:
  Piece() = default;
  explicit Piece(const Box& box) {
    for (int axis = 0; axis < 3; ++axis) spans_[axis] = box.min[axis] | box.max[axis] << kMaxShift;
  }
  Piece(const Node& leaf, const Cube& cube) : Piece(cube.box()) {
    if (leaf.type() == NodeType::deformed) corners_ = bit_copy<uint64_t>(leaf.corners());
  }

  bool is_deformed() const { return corners_ != 0; }
  Corners corners() const { return bit_copy<Corners>(corners_); }
  Cube cube() const { return {box().min, box().size().x}; }  // of a deformed piece

  int min(int axis) const { return spans_[axis] & kMinMask; }
  int max(int axis) const { return spans_[axis] >> kMaxShift; }
  Float4 min() const { return floats(bit_copy<Int4>(spans_) & kMinMask); }
  Float4 max() const { return floats(bit_copy<Int4>(spans_) >> kMaxShift); }
  Box box() const { return {{min(0), min(1), min(2)}, {max(0), max(1), max(2)}}; }

  bool overlaps(const Box& box) const {
    return min(1) < box.max.y && max(1) > box.min.y && min(0) < box.max.x && max(0) > box.min.x &&
           min(2) < box.max.z && max(2) > box.min.z;
  }

  bool operator==(const Piece& other) const {
    return corners_ == other.corners_ && spans_[0] == other.spans_[0] &&
           spans_[1] == other.spans_[1] && spans_[2] == other.spans_[2];
  }

 private:
  static constexpr int kMaxShift = 16;
  static constexpr int kMinMask = (1 << kMaxShift) - 1;

  // Both ends on each axis in one lane: a long ray's time goes mostly on fetching pieces.
  std::array<int32_t, 4> spans_{};
  uint64_t corners_ = 0;
};

inline constexpr int kBinSize = 8 * kCellSize;

// Adds the pieces of a leaf, or of a node of kBinSize. Solid cubes are joined into boxes.
void list_pieces(const PlacedNode& placed, std::vector<Piece>& pieces);

}  // namespace qek
