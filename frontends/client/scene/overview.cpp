#include "frontends/client/scene/overview.hpp"

#include <cmath>

#include "sim/world/query.hpp"

namespace qek::client {
namespace {

constexpr float kSecondsPerOrbit = 90;
constexpr int kStartingYaw = kFullTurn / 4;
constexpr float kOverviewFovDegrees = 55;
// A flat map is seen from above, and a tall one more from the side.
constexpr int kFlatMapPitch = -kFullTurn / 8;
constexpr int kTallMapPitch = -kFullTurn / 26;
constexpr float kTallMapHeight = 768;
// In diagonals of the map.
constexpr float kFlatMapDistance = 0.95F;
constexpr float kTallMapDistance = 0.72F;
// Puts the map above and right of the middle of the screen, clear of the menu.
constexpr Aim kFraming{kFullTurn / 30, -kFullTurn / 60};
// What an empty world shows.
constexpr Box kBareFloor{{0, 0, 0}, {256, 32, 256}};

}  // namespace

Camera Overview::advance(const Node& world, float seconds) {
  if (world != measured_world_) {
    measured_world_ = world;
    bounds_ = differing_box(world, Node());
  }
  if (circles) turns_ = glm::fract(turns_ + seconds / kSecondsPerOrbit);

  const Box shown = bounds_.empty() ? kBareFloor : bounds_;
  const Vec3 size = shown.size();
  const float tallness = glm::smoothstep(0.0F, kTallMapHeight, size.y);
  const Aim aim{static_cast<uint16_t>(kStartingYaw + static_cast<int>(turns_ * kFullTurn)),
                static_cast<int16_t>(glm::mix<float>(kFlatMapPitch, kTallMapPitch, tallness))};
  // The floor of a flat map, and half way up a tall one.
  const Vec3 middle = Vec3(shown.min) + size * Vec3(0.5F, glm::mix(0.1F, 0.55F, tallness), 0.5F);
  const float distance = glm::length(size) * glm::mix(kFlatMapDistance, kTallMapDistance, tallness);
  const Vec3 eye = middle - view_dir(aim) * distance;
  const Aim framed{static_cast<uint16_t>(aim.yaw + kFraming.yaw),
                   static_cast<int16_t>(aim.pitch + kFraming.pitch)};
  return {eye, framed, kOverviewFovDegrees};
}

}  // namespace qek::client
