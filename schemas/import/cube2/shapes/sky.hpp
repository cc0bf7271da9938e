#pragma once

#include "schemas/import/cube2/shapes/sight.hpp"
#include "schemas/import/cube2/shapes/world_builder.hpp"

namespace qek::importer {

// Cube draws the sky on faces that have its texture. This empties the cubes that players saw it on,
// and those behind and above them, and returns how many. Mappers also put that texture on faces
// that nobody sees, and those cubes stay.
size_t open_the_sky(const Ogz& ogz, std::span<const Sighting> sightings,
                    std::span<const Vec3> ground, Fills& fills);

}  // namespace qek::importer
