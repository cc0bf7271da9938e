#include "frontends/c/training/observation.hpp"

#include "sim/world/ray.hpp"

namespace qek::capi {
namespace {

// In player units.
constexpr float kObservedSpeedUnit = 1000;
constexpr float kDepthRange = 1024;

constexpr int16_t kDepthSlant = -kQuarterTurn / 3;

}  // namespace

Observation::Observation(float* row, const Player& self, const Rules& rules)
    : next_(row), self_(self), scale_(rules.scale), ahead_(forward_dir(self.aim.yaw)) {
  add(self.body.position / float{kWorldSize});
  add_velocity(self.body.velocity);
  add(ahead_.x);
  add(ahead_.z);
  add(static_cast<float>(self.aim.pitch) / kQuarterTurn);
  add(self.body.on_ground ? 1 : 0);
  add(static_cast<float>(self.reload_ticks) * kTickSeconds / rules.fire_interval);
}

Vec3 Observation::turned(Vec3 vector) const {
  const Vec3 right = right_of(ahead_);
  return {vector.x * ahead_.x + vector.z * ahead_.z, vector.x * right.x + vector.z * right.z,
          vector.y};
}

void Observation::add_place(Vec3 place) {
  add(turned(place - self_.body.position) / float{kWorldSize});
}

void Observation::add_velocity(Vec3 velocity) {
  add(glm::clamp(turned(velocity) / (kObservedSpeedUnit * scale_), -kObservationLimit,
                 kObservationLimit));
}

void Observation::add_depths(std::span<const Vec3> directions, Collider& collider) {
  const Vec3 eye = self_.eye(scale_);
  const Vec3 right = right_of(ahead_);
  const float range = kDepthRange * scale_;
  for (const Vec3 direction : directions) {
    const Vec3 along = right * direction.x + kUp * direction.y - ahead_ * direction.z;
    const std::optional<RayHit> hit = cast_ray(collider, {eye, along, range});
    add(hit ? hit->distance / range : 1);
  }
}

std::vector<Vec3> depth_directions(size_t count) {
  std::vector<Vec3> directions;
  for (size_t index = 0; index < count; ++index) {
    directions.push_back(view_dir({static_cast<uint16_t>(index * kFullTurn / count),
                                   index % 2 == 1 ? kDepthSlant : int16_t{0}}));
  }
  return directions;
}

}  // namespace qek::capi
