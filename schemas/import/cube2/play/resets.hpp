#pragma once

#include "schemas/import/cube2/ogz.hpp"
#include "schemas/import/frame.hpp"

namespace qek::importer {

// Few boxes that hold the map's lava and death, in the world's units and the largest first. They
// take in nothing else but solid cubes.
std::vector<Box> deadly_boxes(const Ogz& ogz, const Frame& frame);

// A box over the floor plane, if any of it lies open. In Cube, a fall out of the map kills.
std::optional<Box> box_over_the_void(const Node& world);

}  // namespace qek::importer
