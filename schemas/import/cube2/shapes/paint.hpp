#pragma once

#include "schemas/import/cube2/shapes/sight.hpp"
#include "schemas/import/cube2/shapes/world_builder.hpp"

namespace qek::importer {

// A map has only the numbers of its textures, so materials are dealt out by how much of each one
// players see. No floor shares a material with a wall, and what is seen little is trim.
Painter painter_for(const Ogz& ogz, std::span<const Sighting> sightings);

}  // namespace qek::importer
