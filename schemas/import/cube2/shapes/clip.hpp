#pragma once

#include "schemas/import/cube2/shapes/world_builder.hpp"

namespace qek::importer {

// Clip is an invisible wall, which Qek lacks. What players walk on smooths a floor or a stair, and
// stays as solid cubes. This takes out the rest, and returns how many cubes that was.
size_t remove_clip_fences(const Ogz& ogz, std::span<const Vec3> ground, Fills& fills);

}  // namespace qek::importer
