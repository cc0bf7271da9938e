#include "frontends/web/scene/sound.hpp"

namespace qek::web {

void play_sounds(client::SoundCues& cues, const client::Scene& scene, float seconds) {
  for (const client::SoundCue& cue : cues.collect(scene, seconds)) {
    const IVec3 offset(cue.offset);
    kSound.lend(std::array{static_cast<int32_t>(cue.sound), offset.x, offset.y, offset.z,
                           static_cast<int32_t>(cue.strength * 100)});
  }
}

}  // namespace qek::web
