#pragma once

#include <functional>

#include "schemas/import/cube2/ogz.hpp"
#include "schemas/import/frame.hpp"
#include "sim/world/work.hpp"

namespace qek::importer {

// What a leaf becomes.
enum class Fill : uint8_t { nothing, own_shape, whole_cube };
using Fills = std::vector<Fill>;  // one for each of the map's nodes

using Painter = std::function<Faces(const OgzPlace& leaf)>;

// What blocks a player in Cube.
Fills fills_that_block(const Ogz& ogz);

// The result counts only while `work` is not exceeded.
Node build_world(const Ogz& ogz, const Frame& frame, const Fills& fills, const Painter& paint,
                 WorkBudget& work);

}  // namespace qek::importer
