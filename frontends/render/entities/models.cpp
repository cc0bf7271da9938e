#include "frontends/render/entities/models.hpp"

#include <cmath>

#include "frontends/render/light.hpp"

#include "frontends/render/trigonometry.hpp"

namespace qek::render {
namespace {

const Paint kGunmetal = covering(colour_from_hex(0x3A4152));
const Paint kSoot = covering(colour_from_hex(0x171A22));
const Paint kEnamel = covering(colour_from_hex(0xF2F2F0));
constexpr Colour kVisorColour = colour_from_hex(0xD8FBFF);

constexpr float kLegSegment = 11;  // a thigh, or a shin

void add_launcher(Shapes& shapes, const Pose& pose, Colour colour) {
  shapes.tube(pose, {-9, 3.1F}, {15, 3.1F}, kGunmetal);
  shapes.tube(pose, {-11, 2.6F}, {-7, 3.9F}, kSoot);
  shapes.tube(pose, {1, 3.6F}, {8, 3.6F}, kEnamel);
  shapes.tube(pose, {9, 3.35F}, {10, 3.35F}, covering(colour), 1);
  shapes.tube(pose, {13, 3.4F}, {18, 4.4F}, covering(colour));
  shapes.tube(pose, {18, 3.3F}, {18.2F, 3.3F}, kSoot);
  shapes.box(pose, {0, 4, -4.5F}, {1.6F, 1.6F, 5}, kGunmetal, 0.6F);
  shapes.box(pose, {0, -5, -3}, {2.4F, 5, 3}, kSoot);
}

void add_leg(Shapes& shapes, const Pose& hip, float swing, float bend, Paint paint) {
  const Pose thigh = hip.pitched(swing + bend);
  const Pose shin = thigh.moved({0, -kLegSegment + 1, 0}).pitched(-2 * bend);
  shapes.box(thigh, {0, -kLegSegment / 2, 0}, {6, kLegSegment, 6.5F}, kGunmetal, 1.15F);
  shapes.box(shin, {0, -kLegSegment / 2 + 1, 0}, {8, kLegSegment - 1, 8}, paint, 0.85F);
  const Pose foot = shin.moved({0, -kLegSegment + 2, 0}).pitched(bend);
  shapes.box(foot, {0, -1.5F, -1.5F}, {8.5F, 3, 12}, kSoot, 0.85F);
}

void add_torso(Shapes& shapes, const Pose& waist, Paint paint) {
  shapes.box(waist, {0, 1.5F, 0}, {15, 5, 10}, kSoot);
  shapes.box(waist, {0, 11, 0}, {15, 15, 11}, paint, 1.3F);
  shapes.box(waist, {0, 13, -6.5F}, {8, 6, 2}, kEnamel, 1.25F);
  shapes.box(waist, {0, 12, 8.5F}, {12, 13, 6}, kGunmetal, 0.9F);
  shapes.box(waist, {0, 12, 11.5F}, {8, 9, 2}, paint, 0.9F);
}

void add_head(Shapes& shapes, const Pose& neck, Paint paint) {
  shapes.box(neck, {0, 1.5F, 0}, {14, 11, 14}, kEnamel, 0.88F);
  shapes.box(neck, {0, 6, 0.8F}, {5, 3.6F, 13.5F}, paint, 0.85F);
  shapes.box(neck, {0, 1.4F, -4.6F}, {14.2F, 5.6F, 6}, kSoot, 0.95F);
  shapes.box(neck, {0, 1.6F, -7.2F}, {10, 1.8F, 1.2F}, covering(kVisorColour), 1, 1);
}

// The arms turn with the aim. They hold a launcher, or for an editor a glowing cube.
void add_arms(Shapes& shapes, const Pose& chest, Paint paint, const client::ScenePlayer& player,
              float recoil) {
  const Colour colour = player_colour(player.id);
  for (const float side : {-1.0F, 1.0F}) {
    const Pose shoulder = chest.moved({side * 11.5F, 0, 0});
    shapes.box(shoulder, {0, 0.5F, 0}, {7, 7, 9}, paint, 0.8F);
    shapes.box(shoulder.turned(side < 0 ? -0.85F : 0.1F), {0, -5, -7}, {4.5F, 4.5F, 17}, kGunmetal);
  }
  if (player.editing) {
    shapes.box(chest.moved({5, -3, -20}).turned(0.6F).pitched(0.6F), Vec3(0), Vec3(7),
               covering(kVisorColour), 1, 0.6F);
  } else {
    add_launcher(shapes, chest.moved({9.5F, 0, -9 + 5 * recoil}), colour);
  }
}

void add_jet(Layers& layers, const Pose& waist) {
  const Pose nozzle = waist.pitched(-kPi / 2);
  layers.solid.tube(nozzle, {0, 7}, {6, 4.5F}, kGunmetal);
  layers.blended.tube(nozzle, {6, 4}, {22, 0}, covering({0.5F, 0.9F, 1}, 0.75F), 1);
  layers.blended.puff(nozzle.point({0, 0, -9}), 12, glowing({0.2F, 0.6F, 1}, 0.6F));
}

// `shapes` is the layer for the body.
void add_figure(Layers& layers, Shapes& shapes, const client::ScenePlayer& player,
                const Stance& stance) {
  const Paint paint = covering(glm::mix(player_colour(player.id), kWhite, stance.hurt));
  const float bend = std::max(0.12F + 1.18F * stance.crouching, 0.55F * stance.airborne);
  const float crouch_bend = 0.12F + 1.18F * stance.crouching;
  const float stride = stance.running * (1 - stance.airborne) * (1 - 0.6F * stance.crouching);
  const float bounce = stride * std::abs(cosine_of(stance.stride_radians)) * 1.5F;
  const float hip_height = (2 * kLegSegment - 3) * cosine_of(crouch_bend) + 3 + bounce - stride;

  const Pose feet{player.position, axes_of({player.aim.yaw, 0})};
  const Pose hips = feet.moved({0, hip_height, 4 * stance.crouching});
  if (player.editing) {
    add_jet(layers, hips);
  } else {
    for (const float side : {-1.0F, 1.0F}) {
      const float swing =
          side * (0.75F * stride * sine_of(stance.stride_radians) + 0.3F * stance.airborne);
      const float lift = stride * 0.45F * std::max(side * cosine_of(stance.stride_radians), 0.0F);
      add_leg(shapes, hips.moved({side * 5, 0, 0}), swing, bend + lift, paint);
    }
  }

  const Pose waist = hips.pitched(-0.12F * stride - 0.75F * stance.crouching);
  const glm::mat3 aim = axes_of(player.aim);
  add_torso(shapes, waist, paint);
  add_arms(shapes, {waist.point({0, 15.5F, 0}), aim}, paint, player, stance.recoil);
  const Aim nod{player.aim.yaw, static_cast<int16_t>(player.aim.pitch * 2 / 3)};
  add_head(shapes, {waist.point({0, 24 - 2 * stance.crouching, -0.5F}), axes_of(nod)}, paint);

  if (player.immune && !player.editing) {
    layers.blended.ball(feet.moved({0, 29, 0}).scaled(35), covering({0.75F, 0.95F, 1}, 0.22F),
                        0.3F);
  }
}

}  // namespace

void add_player(Layers& layers, const client::ScenePlayer& player, const Stance& stance) {
  add_figure(layers, layers.solid, player, stance);
}

void add_ghost(Layers& layers, const client::SceneGhost& ghost, const Stance& stance) {
  // It fades as it nears the eye, since a close race would hide the course.
  constexpr float kFadedDistance = 28;
  constexpr float kClearDistance = 110;
  constexpr float kOpacity = 0.42F;
  const float distance = glm::distance(ghost.figure.eye(), layers.blended.view().eye);
  const float share =
      std::min((distance - kFadedDistance) / (kClearDistance - kFadedDistance), 1.0F);
  if (share <= 0) return;
  layers.blended.set_tint(covering(ghost_colour(ghost.slot), kOpacity * share));
  add_figure(layers, layers.blended, ghost.figure, stance);
  layers.blended.set_tint(std::nullopt);
}

void add_held_launcher(Layers& layers, Colour colour, const Stance& stance) {
  // So small and near that no wall can cut it, and stretched to look the same at any field of view.
  constexpr float kScale = 0.09F;
  constexpr float kDesignHalfHeight = 0.62F;
  const View& view = layers.solid.view();
  const float zoom = view.half_size.y / kDesignHalfHeight;
  const Pose camera{view.eye, glm::mat3(view.right * zoom, view.up * zoom, -view.forward) * kScale};
  const float sway = stance.running * (1 - stance.airborne);
  const Vec3 bob{sine_of(stance.stride_radians / 2) * 0.35F,
                 cosine_of(stance.stride_radians) * 0.2F, 0};
  const float aside = 9.5F * std::min(view.half_size.x / view.half_size.y, 1.8F);
  const Pose pose = camera.moved(Vec3(aside, -18.5F, -28 + 5 * stance.recoil) + bob * sway)
                        .turned(0.1F)
                        .pitched(0.12F + 0.1F * stance.recoil);
  add_launcher(layers.solid, pose, colour);
  const float flare = std::max(3 * stance.recoil - 2, 0.0F);
  if (flare > 0) {
    layers.blended.puff(pose.point({0, 1, -21}), 9 * kScale * zoom, glowing(kFireColour, flare));
  }
}

void add_rocket(Layers& layers, const Pose& pose, Colour colour) {
  layers.solid.tube(pose, {-16, 2.6F}, {-4, 2.6F}, kEnamel);
  layers.solid.tube(pose, {-4, 2.9F}, {3, 0.4F}, covering(colour));
  layers.solid.box(pose, {0, 0, 14}, {10, 0.8F, 4.5F}, covering(colour));
  layers.solid.box(pose, {0, 0, 14}, {0.8F, 10, 4.5F}, covering(colour));
  layers.solid.tube(pose, {-30, 0}, {-16, 2.3F}, covering({1, 0.9F, 0.5F}), 1);
  layers.blended.puff(pose.point({0, 0, 19}), 13 * glm::length(pose.axes[0]),
                      Paint(kFireColour * 0.85F, 0.35F));
}

}  // namespace qek::render
