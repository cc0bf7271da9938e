#include "frontends/client/overview.hpp"

#include <algorithm>
#include <cmath>

#include "sim/world/query.hpp"

namespace qek::client {
namespace {

constexpr float kSecondsPerOrbit = 90;
constexpr int kStartingYaw = kFullTurn / 10;
constexpr float kOverviewFovDegrees = 55;
// A flat map is seen from above, and a tall one more from the side.
constexpr int kFlatMapPitch = -kFullTurn / 10;
constexpr int kTallMapPitch = -kFullTurn / 16;
// In diagonals of the map.
constexpr float kOrbitDistance = 0.9F;
// What an empty world shows.
constexpr Box kBareFloor{{0, 0, 0}, {256, 32, 256}};

}  // namespace

Camera Overview::advance(const Node& world, float seconds) {
  if (world != measured_world_) {
    measured_world_ = world;
    bounds_ = differing_box(world, Node());
  }
  turns_ = std::fmod(turns_ + seconds / kSecondsPerOrbit, 1.0F);

  const Box shown = bounds_.empty() ? kBareFloor : bounds_;
  const Vec3 size = shown.size();
  const float tallness = std::min(1.0F, size.y / std::max(size.x, size.z));
  const Aim aim{static_cast<uint16_t>(kStartingYaw + static_cast<int>(turns_ * kFullTurn)),
                static_cast<int16_t>(glm::mix<float>(kFlatMapPitch, kTallMapPitch, tallness))};
  const Vec3 middle = Vec3(shown.min) + size * Vec3(0.5F, 0.3F, 0.5F);
  const Vec3 eye = middle - view_dir(aim) * (glm::length(size) * kOrbitDistance);
  return {eye, aim, kOverviewFovDegrees};
}

}  // namespace qek::client
