#pragma once

#include "frontends/render/shapes/shapes.hpp"

namespace qek::web {

// The editor's marks and spawn points.
void add_overlay(Shapes& shapes, const client::Scene& scene);

}  // namespace qek::web
