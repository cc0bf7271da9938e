#pragma once

#include "schemas/bytes.hpp"
#include "sim/world/node.hpp"

namespace qek::mesh {

struct StlOptions {
  Box box = Cube{}.box();  // the part to export, grown to whole cells
  float scale = 1;
  int base = 0;  // the thickness of a slab under the floor plane, up to kFloorHeight
};

// A watertight binary STL with +Z up. The same world gives the same bytes on every target.
Bytes encode_stl(const Node& world, const StlOptions& options = {});

}  // namespace qek::mesh
