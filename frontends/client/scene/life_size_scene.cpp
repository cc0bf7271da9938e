#include "frontends/client/scene/life_size_scene.hpp"

namespace qek::client {

LifeSizeScene::LifeSizeScene() {
  constexpr size_t kUsualItems = 64;
  players.reserve(kUsualItems);
  rockets.reserve(kUsualItems);
  events.reserve(kUsualItems);
}

void LifeSizeScene::follow(const Scene& scene) {
  const float scale = scene.rules.scale;
  camera = scene.camera;
  camera.eye /= scale;
  camera.scale /= scale;
  eyes_of = scene.eyes_of;
  blast_radius = scene.rules.rocket_radius;
  collider = &scene.collider();
  players = scene.players;
  ghosts = scene.ghosts;
  const auto enlarge = [&](ScenePlayer& player) {
    player.position /= scale;
    player.velocity /= scale;
  };
  for (ScenePlayer& player : players) enlarge(player);
  for (SceneGhost& ghost : ghosts) enlarge(ghost.figure);
  rockets = scene.rockets;
  for (SceneRocket& rocket : rockets) rocket.position /= scale;
  events = scene.events;
  for (SceneEvent& happening : events) {
    happening.position /= scale;
    if (auto* landed = std::get_if<Landed>(&happening.event)) landed->speed /= scale;
  }
}

}  // namespace qek::client
