#pragma once

#include "sim/world/node.hpp"
#include "sim/world/work.hpp"

// Moving a box of geometry: what copy, paste, rotate, mirror, pull and slide have in common.
namespace qek {

// A box of whole cells, and a world that holds its contents. The rest of that world never counts.
struct Block {
  Node world;
  Box box;
};

// A mirror image along some axes, then an optional swap of X and Z. That covers every quarter
// turn about Y.
struct Orientation {
  std::array<bool, 3> flips{};
  bool swaps_xz = false;

  Orientation mirrored(int axis) const;
  Orientation turned(int quarter_turns) const;  // clockwise from above
  IVec3 size_of(const Box& box) const;

  bool operator==(const Orientation&) const = default;
};

enum class Air : uint8_t { carves, is_ignored };

struct Placement {
  IVec3 min{0};  // a cell's corner, less than a world's width outside the world
  Orientation orientation;
  Air air = Air::carves;
};

// `world` with the block set down in it. A slope that lands off its own grid is resampled.
Node with_block(const Node& world, const Block& block, const Placement& placement,
                WorkBudget& work);

// The same block, holding on to little of the world around it. Past the budget it holds on to
// more, and is as good otherwise.
Block cropped(const Block& block, WorkBudget& work);

}  // namespace qek
