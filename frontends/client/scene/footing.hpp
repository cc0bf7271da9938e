#pragma once

#include <cmath>

#include "frontends/client/scene/life_size_scene.hpp"

namespace qek::client {

// Whether a player seems to be on the ground, for animation and footsteps. A scene does not say,
// and an interpolated player's velocity follows the slope that they walk on.
inline bool seems_grounded(const LifeSizeScene& scene, const ScenePlayer& player) {
  constexpr float kReachUnits = 2;
  constexpr float kSteepestClimb = 1.2F;
  return !player.editing &&
         std::abs(player.velocity.y) <= kSteepestClimb * glm::length(horizontal(player.velocity)) &&
         !is_free(scene.world(), player.position - kUp * kReachUnits);
}

}  // namespace qek::client
