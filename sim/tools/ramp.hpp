#pragma once

#include "sim/world/node.hpp"
#include "sim/world/work.hpp"

namespace qek {

// A wedge that grows from nothing to the whole height of its box.
struct Ramp {
  Box box;                     // of whole cells, inside the world, and no higher than it is long
  Face towards = Face::pos_x;  // the thick end: any face but the top and bottom
  Faces faces{};
  bool hangs = false;  // from the top of the box, instead of standing on its bottom

  int run() const { return box.size()[axis_of(towards)]; }
  int rise() const { return box.size().y; }
};

// Replaces all that is in the ramp's box. The slope is exact at 1:1, 1:2, 1:4 and so on up to 1:64,
// and within a cell of the true plane otherwise.
Node with_ramp(const Node& world, const Ramp& ramp, WorkBudget& work);

}  // namespace qek
