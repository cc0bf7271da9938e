#include "frontends/client/race/watcher.hpp"

#include <algorithm>

namespace qek::client {

void Watcher::watch(Client& client, PlayerId player) {
  if (std::exchange(watched_, player) == player) return;
  latest_ = {};
  client.send(wire::Watch{player});
}

PlayerId Watcher::next(const Client& client) const {
  for (const wire::RosterEntry& entry : client.roster().players) {
    if (entry.id > watched_ && entry.id != client.id() && !entry.is_waiting) return entry.id;
  }
  return kNobody;
}

void Watcher::hear(const wire::Watched& news) {
  if (news.player != watched_) return;
  std::copy(latest_.begin() + 1, latest_.end(), latest_.begin());
  latest_.back() = news;
}

wire::Watched Watcher::shown(const Client& client) const {
  const double now = client.shown_host_tick();
  wire::Watched past = latest_.back();
  for (const wire::Watched& news : latest_) {
    if (news.player != kNobody && news.tick <= now) past = news;
  }
  if (past.phase == RunPhase::running && past.tick <= now) {
    const double ticks = std::min<double>(now - past.tick, wire::kTicksPerSnapshot);
    past.milliseconds += static_cast<uint32_t>(ticks * 1000 / kTicksPerSecond);
  }
  return past;
}

bool Watcher::fill_scene(const Client& client, Scene& scene) const {
  for (const ScenePlayer& player : scene.players) {
    if (player.id != watched_) continue;
    scene.camera.eye = player.eye(scene.rules.scale);
    scene.camera.aim = player.aim;
    scene.eyes_of = watched_;
    scene.checkpoints_passed = shown(client).checkpoints;
    return true;
  }
  return false;
}

void thin_out_racers(Scene& scene, bool hides_all) {
  constexpr float kNearest = 40;  // in player units
  const float scale = scene.rules.scale;
  std::erase_if(scene.players, [&](const ScenePlayer& player) {
    return player.id != scene.eyes_of &&
           (hides_all || glm::distance(player.eye(scale), scene.camera.eye) < kNearest * scale);
  });
  if (!hides_all) return;
  std::erase_if(scene.rockets,
                [&](const SceneRocket& rocket) { return rocket.owner != scene.eyes_of; });
  std::erase_if(scene.events, [&](const SceneEvent& happening) {
    const PlayerId subject = subject_of(happening.event);
    return subject != kNobody && subject != scene.eyes_of;
  });
}

}  // namespace qek::client
