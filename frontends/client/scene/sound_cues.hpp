#pragma once

#include <array>
#include <limits>
#include <span>
#include <vector>

#include "frontends/client/scene/life_size_scene.hpp"

namespace qek::client {

// In the order of VOICES in frontends/web/page/audio/voices.js, which synthesises them.
enum class Sound : uint8_t {
  fire,
  blast,
  near_miss,
  step,
  jump,
  land,
  hurt,  // the listener was damaged
  hit,   // the listener damaged someone
  frag,  // the listener killed someone
  death,
  spawn,
  round_end,
  round_start,
  pad,
  teleport,
  reset,
  run_start,
  checkpoint,
  finish,
  early_finish,
};

struct SoundCue {
  Sound sound = Sound::fire;
  Vec3 offset{0};      // player units right of, above and behind the listener; 0 for their own
  float strength = 1;  // from 0 to 1
};

// Decides what is heard from a scene's camera.
class SoundCues {
 public:
  // Any more in one frame would only be noise.
  static constexpr size_t kMaxCues = 16;

  SoundCues();

  // The sounds that start in this frame, valid until the next call.
  std::span<const SoundCue> collect(const Scene& scene, float seconds);

 private:
  struct Listener;
  void add(Sound sound, Vec3 offset = Vec3(0), float strength = 1);
  void add_event(const Listener& listener, const SceneEvent& happening);
  void add_steps(const Listener& listener, float seconds);
  void add_near_misses(const Listener& listener);

  LifeSizeScene scene_;
  std::vector<SoundCue> cues_;
  std::array<float, std::numeric_limits<PlayerId>::max() + 1> walked_{};  // since the last step
  // The command of each player's last rocket that was heard to pass.
  std::array<uint32_t, std::numeric_limits<PlayerId>::max() + 1> last_miss_{};
};

}  // namespace qek::client
