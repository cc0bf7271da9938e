#pragma once

#include "frontends/web/render/renderer.hpp"

namespace qek::web {

// Null while the browser has taken the WebGL context away.
Renderer* renderer();

}  // namespace qek::web
