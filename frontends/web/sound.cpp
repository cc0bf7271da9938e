#include "frontends/web/sound.hpp"

#include "frontends/client/sound_cues.hpp"
#include "frontends/web/bridge.hpp"

namespace qek::web {

void play_sounds(const client::Scene& scene, float seconds) {
  static client::SoundCues cues;
  for (const client::SoundCue& cue : cues.collect(scene, seconds)) {
    emit_floats("sound", std::array{static_cast<float>(cue.sound), cue.offset.x, cue.offset.y,
                                    cue.offset.z, cue.strength});
  }
}

}  // namespace qek::web
