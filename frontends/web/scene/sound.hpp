#pragma once

#include "frontends/client/scene/sound_cues.hpp"
#include "frontends/web/bridge/messages.hpp"

namespace qek::web {

// A voice, the units to the right, above and behind, and a strength in percent.
inline constexpr ViewTopic<int32_t> kSound{"sound"};

// Hands the sounds that start in this frame to page/audio/sound.js.
void play_sounds(client::SoundCues& cues, const client::Scene& scene, float seconds);

}  // namespace qek::web
