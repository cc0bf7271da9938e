#pragma once

#include "schemas/bytes.hpp"
#include "sim/world/node.hpp"

namespace qek::mesh {

struct StlOptions {
  Box box = Cube{}.box();  // the part to export, grown to whole cells
  float scale = 1;
  bool base = false;  // fills the ground below the floor plane, under all that is exported
};

// A watertight binary STL with +Z up. The same world gives the same bytes on every target.
//
// Solid cubes form shells together, and each deformed cube is a shell of its own.
Bytes encode_stl(const Node& world, const StlOptions& options = {});

// How many triangles an encoded file holds.
size_t stl_triangle_count(ByteView stl);

}  // namespace qek::mesh
