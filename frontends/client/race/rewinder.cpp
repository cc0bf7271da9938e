#include "frontends/client/race/rewinder.hpp"

#include <algorithm>

#include "frontends/client/reserve_rockets.hpp"
#include "sim/zones/practice.hpp"

namespace qek::client {
namespace {

constexpr float kRewindSpeed = 1.5F;  // slow enough to stop at a jump

}  // namespace

void Rewinder::note(const Player& player, std::optional<int16_t> view_pitch) {
  if (ticks_back_ || !player.is_in_play()) return;
  if (ring_.empty()) {
    ring_.resize(kKeptTicks);
    for (Savepoint& slot : ring_) reserve_rockets(slot);
  }
  save(player, ring_[next_]);
  if (view_pitch) ring_[next_].aim.pitch = *view_pitch;
  next_ = (next_ + 1) % kKeptTicks;
  count_ = std::min(count_ + 1, kKeptTicks);
}

void Rewinder::clear() {
  count_ = 0;
  ticks_back_.reset();
}

void Rewinder::rewind(float seconds) {
  if (count_ == 0) return;
  ticks_back_ = std::min(ticks_back_.value_or(0) + seconds * kTicksPerSecond * kRewindSpeed,
                         static_cast<float>(count_ - 1));
}

const Savepoint* Rewinder::reached() const {
  if (!ticks_back_) return nullptr;
  return &ring_[(next_ + kKeptTicks - 1 - static_cast<size_t>(*ticks_back_)) % kKeptTicks];
}

std::optional<Savepoint> Rewinder::release() {
  if (!ticks_back_) return std::nullopt;
  Savepoint savepoint = *reached();
  const auto forgotten = static_cast<size_t>(*std::exchange(ticks_back_, std::nullopt));
  next_ = (next_ + kKeptTicks - forgotten) % kKeptTicks;
  count_ -= forgotten;
  return savepoint;
}

void Rewinder::fill_scene(Scene& scene) const {
  const Savepoint* past = reached();
  if (past == nullptr) return;
  const PlayerId self = scene.eyes_of;
  for (ScenePlayer& player : scene.players) {
    if (player.id != self) continue;
    player = {.id = self, .position = past->body.position, .aim = past->aim};
    scene.camera.eye = player.eye(scene.rules.scale);
    scene.camera.aim = past->aim;
  }
  scene.checkpoints_passed = past->run.splits.size();
  std::erase_if(scene.events,
                [&](const SceneEvent& each) { return subject_of(each.event) == self; });
  std::erase_if(scene.rockets, [&](const SceneRocket& rocket) { return rocket.owner == self; });
  for (const Rocket& rocket : past->rockets) {
    scene.rockets.push_back({self, rocket.command, rocket.position(), rocket.direction});
  }
}

}  // namespace qek::client
