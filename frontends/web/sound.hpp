#pragma once

#include "frontends/client/scene.hpp"

namespace qek::web {

// Hands the sounds that start in this frame to page/audio/sound.js.
void play_sounds(const client::Scene& scene, float seconds);

}  // namespace qek::web
