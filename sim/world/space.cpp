#include "sim/world/space.hpp"

namespace qek {

bool Cube::is_aligned() const {
  if (size < kCellSize || size > kWorldSize || (size & (size - 1)) != 0) return false;
  for (int axis = 0; axis < 3; ++axis) {
    if (min[axis] < 0 || min[axis] >= kWorldSize || min[axis] % size != 0) return false;
  }
  return true;
}

Box touched_cells(const Box& box) {
  const Box inside = box.intersection(Cube{}.box());
  if (inside.empty()) return {};
  return {inside.min / kCellSize * kCellSize, (inside.max + kCellSize - 1) / kCellSize * kCellSize};
}

}  // namespace qek
