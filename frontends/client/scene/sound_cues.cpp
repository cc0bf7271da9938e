#include "frontends/client/scene/sound_cues.hpp"

#include <algorithm>

#include "frontends/client/scene/footing.hpp"

namespace qek::client {
namespace {

constexpr float kStepUnits = 90;
constexpr float kNearMissUnits = 110;
constexpr float kSoftestHeardLanding = 120;
constexpr float kHardestLanding = 800;
constexpr float kOwnStepStrength = 0.45F;

Sound sound_of(TeleportCause cause) {
  if (cause == TeleportCause::restart || cause == TeleportCause::practice) return Sound::spawn;
  return cause == TeleportCause::reset ? Sound::reset : Sound::teleport;
}

Sound sound_of(RunMark mark) {
  switch (mark) {
    case RunMark::start: return Sound::run_start;
    case RunMark::checkpoint: return Sound::checkpoint;
    case RunMark::finish: return Sound::finish;
    case RunMark::early_finish: break;
  }
  return Sound::early_finish;
}

}  // namespace

struct SoundCues::Listener {
  Camera camera;
  PlayerId id = kNobody;

  Vec3 offset_to(Vec3 point) const {
    const Vec3 offset = point - camera.eye;
    const Vec3 forward = view_dir(camera.aim);
    const Vec3 right = right_dir(camera.aim.yaw);
    return {glm::dot(offset, right), glm::dot(offset, glm::cross(right, forward)),
            -glm::dot(offset, forward)};
  }
  Vec3 offset_to(Vec3 point, PlayerId source) const {
    return source == id ? Vec3(0) : offset_to(point);
  }
};

SoundCues::SoundCues() { cues_.reserve(kMaxCues); }

std::span<const SoundCue> SoundCues::collect(const Scene& scene, float seconds) {
  scene_.follow(scene);
  const Listener listener{scene_.camera, scene_.eyes_of};
  cues_.clear();
  for (const SceneEvent& happening : scene_.events) add_event(listener, happening);
  add_near_misses(listener);
  add_steps(listener, seconds);
  return cues_;
}

void SoundCues::add(Sound sound, Vec3 offset, float strength) {
  if (cues_.size() < kMaxCues) cues_.push_back({sound, offset, std::min(strength, 1.0F)});
}

void SoundCues::add_event(const Listener& listener, const SceneEvent& happening) {
  const auto from = [&](PlayerId source) { return listener.offset_to(happening.position, source); };
  const auto is_listener = [&](PlayerId player) {
    return player != kNobody && player == listener.id;
  };
  const Overloaded sounds{
      [&](const Fired& shot) { add(Sound::fire, from(shot.owner)); },
      [&](const Exploded& /*blast*/) { add(Sound::blast, listener.offset_to(happening.position)); },
      [&](const Damaged& damage) {
        const float strength = 0.5F + 0.5F * static_cast<float>(damage.amount) / kFullHealth;
        if (is_listener(damage.victim)) {
          add(Sound::hurt, Vec3(0), strength);
        } else if (is_listener(damage.attacker)) {
          add(Sound::hit, Vec3(0), strength);
        }
      },
      [&](const Killed& death) {
        add(Sound::death, from(death.victim));
        if (is_listener(death.killer) && death.killer != death.victim) add(Sound::frag);
      },
      [&](const Spawned& spawn) { add(Sound::spawn, from(spawn.player)); },
      [&](const Jumped& jump) { add(Sound::jump, from(jump.player)); },
      [&](const Landed& landing) {
        if (landing.speed < kSoftestHeardLanding) return;
        add(Sound::land, from(landing.player), landing.speed / kHardestLanding);
      },
      [&](const RoundEnded& /*end*/) { add(Sound::round_end); },
      [&](const RoundStarted& /*start*/) { add(Sound::round_start); },
      [&](const Launched& launch) { add(Sound::pad, from(launch.player)); },
      [&](const Teleported& move) { add(sound_of(move.cause), from(move.player)); },
      [&](const RunMarked& marked) {
        if (is_listener(marked.player)) add(sound_of(marked.mark));
      },
      [](const auto& /*silent*/) {}};
  std::visit(sounds, happening.event);
}

// Crouching is silent.
void SoundCues::add_steps(const Listener& listener, float seconds) {
  for (const ScenePlayer& player : scene_.players) {
    if (player.crouched || !seems_grounded(scene_, player)) continue;
    float& walked = walked_[player.id];
    walked += glm::length(player.velocity) * seconds;
    if (walked < kStepUnits) continue;
    walked = std::min(walked - kStepUnits, kStepUnits / 2);
    add(Sound::step, listener.offset_to(player.position, player.id),
        player.id == listener.id ? kOwnStepStrength : 1);
  }
}

void SoundCues::add_near_misses(const Listener& listener) {
  for (const SceneRocket& rocket : scene_.rockets) {
    const bool is_near = glm::distance(rocket.position, listener.camera.eye) < kNearMissUnits;
    if (!is_near || rocket.owner == listener.id || last_miss_[rocket.owner] == rocket.command) {
      continue;
    }
    last_miss_[rocket.owner] = rocket.command;
    add(Sound::near_miss, listener.offset_to(rocket.position));
  }
}

}  // namespace qek::client
