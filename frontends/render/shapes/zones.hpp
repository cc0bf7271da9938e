#pragma once

#include "frontends/render/shapes/shapes.hpp"

namespace qek::render {

// Each kind of zone has a pattern of its own as well as a colour. `seconds` moves the patterns.
void add_zones(Shapes& shapes, const client::Scene& scene, float seconds);

}  // namespace qek::render
