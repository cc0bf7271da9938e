#pragma once

#include "frontends/render/renderer.hpp"

namespace qek::web {

// Null while the browser has taken the WebGL context away.
Renderer* renderer();

// Under the player's own sky. Effects age by `seconds`.
void draw_scene(const client::Scene& scene, Viewport viewport, float seconds);

}  // namespace qek::web
