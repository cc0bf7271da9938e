#pragma once

#include "frontends/render/shapes/shapes.hpp"

namespace qek::render {

// The dome, the sun, clouds and far hills around an eye at the origin, from back to front.
// The dome has exactly the colour `sky` overhead.
Shapes paint_sky(Colour sky);

}  // namespace qek::render
