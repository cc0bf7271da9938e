#include "frontends/web/sound.hpp"

#include "frontends/client/sound_cues.hpp"
#include "frontends/web/bridge/bridge.hpp"

namespace qek::web {

void play_sounds(const client::Scene& scene, float seconds) {
  static client::SoundCues cues;
  for (const client::SoundCue& cue : cues.collect(scene, seconds)) {
    const IVec3 offset(cue.offset);
    lend_numbers("sound", std::array{static_cast<int32_t>(cue.sound), offset.x, offset.y, offset.z,
                                     static_cast<int32_t>(cue.strength * 100)});
  }
}

}  // namespace qek::web
