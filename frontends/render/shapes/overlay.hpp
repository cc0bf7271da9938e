#pragma once

#include "frontends/render/shapes/shapes.hpp"

namespace qek::render {

// The editor's marks, spawn points, jump arcs and zones' targets.
void add_overlay(Shapes& shapes, const client::Scene& scene);

}  // namespace qek::render
