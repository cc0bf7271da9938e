#include "frontends/render/entities/figures.hpp"

#include <cmath>

#include "frontends/client/scene/footing.hpp"

namespace qek::render {
namespace {

constexpr float kStrideUnits = 130;  // covered by two steps
constexpr float kFullRunSpeed = 200;
constexpr float kEaseSeconds = 0.07F;
constexpr float kRecoilSeconds = 0.28F;
constexpr float kHurtSeconds = 0.18F;
constexpr float kFigureReach = 44;  // from the middle of the box, whatever the pose
constexpr float kShadowRadius = 20;

struct Ground {
  Vec3 point{0};
  Vec3 normal = kUp;
};

// What is under a player's middle.
Ground ground_below(LifeSizeWorld world, Vec3 feet) {
  const auto hit = cast_ray(world, {feet + kUp, -kUp});
  return hit && hit->distance > 0 && hit->normal.y > 0 ? Ground{hit->point, hit->normal}
                                                       : Ground{feet};
}

void animate(Stance& stance, const client::ScenePlayer& player, bool grounded, float seconds) {
  // A paused frame shows the pose that the player is heading for.
  const float ease = seconds > 0 ? 1 - std::exp(-seconds / kEaseSeconds) : 1;
  const float speed = glm::length(horizontal(player.velocity));
  const float direction = glm::dot(player.velocity, forward_dir(player.aim.yaw)) < -1 ? -1 : 1;
  const float advance = direction * speed * seconds * 2 * kPi / kStrideUnits;
  stance.stride_radians = glm::mod(stance.stride_radians + advance, 4 * kPi);
  stance.running += (std::min(speed / kFullRunSpeed, 1.0F) - stance.running) * ease;

  stance.airborne += ((grounded ? 0.0F : 1.0F) - stance.airborne) * ease;
  stance.crouching += ((player.crouched ? 1.0F : 0.0F) - stance.crouching) * ease;
  stance.recoil = std::max(stance.recoil - seconds / kRecoilSeconds, 0.0F);
  stance.hurt = std::max(stance.hurt - seconds / kHurtSeconds, 0.0F);
}

// How far the ground goes on in a direction, up to the shadow's radius.
float ground_reach(LifeSizeWorld world, const Ground& ground, Vec3 direction) {
  constexpr int kProbes = 4;
  constexpr float kProbeDepth = 3;
  for (int probe = kProbes; probe > 0; --probe) {
    const float reach = kShadowRadius * static_cast<float>(probe) / kProbes;
    const Vec3 above = ground.point + direction * reach + kUp * kProbeDepth;
    if (!is_in_world(above * world.scale()) || cast_ray(world, {above, -kUp, 2 * kProbeDepth}))
      return reach;
  }
  return 1;
}

// Straight down, whatever the sun does: it tells where a jumper will land. On a ledge it narrows,
// so as not to hang in the air.
void add_shadow(Shapes& shapes, LifeSizeWorld world, Vec3 feet, float opacity) {
  constexpr float kLift = 0.003F;  // of the way to the eye, to clear the ground at any distance
  const Ground ground = ground_below(world, feet);
  if (!shapes.view().may_see(ground.point - kShadowRadius, ground.point + kShadowRadius)) return;
  const Vec3 along_x = glm::normalize(glm::cross(ground.normal, Vec3(0, 0, 1)));
  std::array radii{along_x, glm::cross(ground.normal, along_x)};
  Vec3 centre = ground.point + ground.normal * 0.3F;
  for (Vec3& radius : radii) {
    const float ahead = ground_reach(world, ground, radius);
    const float behind = ground_reach(world, ground, -radius);
    centre += radius * ((ahead - behind) / 2);
    radius *= (ahead + behind) / 2;
  }
  const float fade = 0.55F + 0.45F / (1 + (feet.y - ground.point.y) / 100);
  shapes.spot(glm::mix(centre, shapes.view().eye, kLift), radii[0], radii[1],
              covering({0.04F, 0.05F, 0.12F}, opacity * fade), 2);
}

bool may_see(const View& view, const client::ScenePlayer& figure) {
  const Vec3 middle = figure.position + kUp * (kPlayerHeight / 2);
  return view.may_see(middle - kFigureReach, middle + kFigureReach);
}

}  // namespace

void Figures::add(Layers& layers, const client::LifeSizeScene& scene, float seconds) {
  for (const client::SceneEvent& happening : scene.events) {
    if (const auto* fired = std::get_if<Fired>(&happening.event)) stances_[fired->owner].recoil = 1;
    if (const auto* hit = std::get_if<Damaged>(&happening.event)) stances_[hit->victim].hurt = 1;
  }
  const View& view = layers.solid.view();
  for (const client::ScenePlayer& player : scene.players) {
    Stance& stance = stances_[player.id];
    animate(stance, player, client::seems_grounded(scene, player), seconds);
    const bool is_camera = player.id == scene.eyes_of;
    if (!player.editing) {
      add_shadow(layers.blended, scene.world(), player.position, is_camera ? 0.25F : 0.5F);
    }
    if (is_camera) {
      if (!player.editing) add_held_launcher(layers, player_colour(player.id), stance);
    } else if (may_see(view, player)) {
      add_player(layers, player, stance);
    }
  }
  for (const client::SceneGhost& ghost : scene.ghosts) {
    Stance& stance = ghost_stances_[ghost.slot];
    animate(stance, ghost.figure, client::seems_grounded(scene, ghost.figure), seconds);
    if (may_see(view, ghost.figure)) add_ghost(layers, ghost, stance);
  }
}

}  // namespace qek::render
