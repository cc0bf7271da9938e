#pragma once

#include "frontends/client/scene/scene.hpp"
#include "sim/world/life_size.hpp"

namespace qek::client {

// What moves in a scene, in player units. Models, effects and sounds work on this, and so are the
// same at every scale.
struct LifeSizeScene {
  LifeSizeScene();

  // Keeps the scene's collider, so the scene must outlast any use of `world`.
  void follow(const Scene& scene);
  LifeSizeWorld world() const { return {*collider}; }

  Camera camera;
  PlayerId eyes_of = kNobody;
  float blast_radius = 0;
  std::vector<ScenePlayer> players;
  std::vector<SceneGhost> ghosts;
  std::vector<SceneRocket> rockets;
  std::vector<SceneEvent> events;
  Collider* collider = nullptr;
};

}  // namespace qek::client
