#pragma once

#include "frontends/render/view.hpp"

namespace qek::web {

// Rounded up, as a countdown shows them.
inline int64_t whole_seconds(int64_t ticks) {
  return (ticks + kTicksPerSecond - 1) / kTicksPerSecond;
}

// Tells page/hud/hud.js, tags.js and netgraph.js what the latest frame has changed.
void show_hud(Viewport viewport);

// The name tags alone, for any scene.
void show_tags(const client::Scene& scene, Viewport viewport);

}  // namespace qek::web
