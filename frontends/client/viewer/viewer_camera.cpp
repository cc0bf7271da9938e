#include "frontends/client/viewer/viewer_camera.hpp"

#include <cmath>

#include "frontends/client/viewer/viewer_scene.hpp"

namespace qek::client {
namespace {

// Unlike an editor, the camera may leave the world, to see all of it.
Vec3 within_roaming_range(Vec3 eye) {
  return glm::clamp(eye, Vec3(-2 * kWorldSize, kFloorHeight + 2, -2 * kWorldSize),
                    Vec3(3 * kWorldSize));
}

}  // namespace

void ViewerCamera::follow(PlayerId player) {
  mode_ = Mode::eyes;
  followed_ = player;
}

void ViewerCamera::follow_next(const State& state) {
  if (state.players.empty()) return;
  const Player* next = &state.players.front();
  for (auto player = state.players.rbegin(); player != state.players.rend(); ++player) {
    if (player->id > followed()) next = &*player;
  }
  follow(next->id);
}

void ViewerCamera::place(Vec3 eye, Aim aim) {
  if (!std::isfinite(eye.x + eye.y + eye.z)) return;
  release();
  shown_ = {within_roaming_range(eye), aim, fov_degrees_};
}

void ViewerCamera::turn(double right_radians, double down_radians) {
  release();
  shown_.aim = aim_from_radians(to_radians(shown_.aim.yaw) - right_radians,
                                to_radians(shown_.aim.pitch) - down_radians);
}

void ViewerCamera::fly(Steering steering) {
  Body body;
  fly_body(body, {shown_.aim, steering.buttons}, Hull(shown_.scale));
  if (body.velocity == Vec3(0)) return;
  release();
  shown_.eye = within_roaming_range(shown_.eye + body.velocity * steering.seconds);
}

void ViewerCamera::show(const State& before, const State& after, float fraction, Steering steering,
                        Scene& scene) {
  const float scale = after.map.rules.scale;
  shown_.scale = scale;
  fly(steering);
  const Player* player = after.find_player(followed());
  scene.eyes_of = kNobody;
  scene.checkpoints_passed = 0;
  if (player != nullptr && player->life != Life::waiting) {
    const ScenePlayer seen = sighting(before, *player, fraction);
    shown_ = {seen.eye(scale), seen.aim, fov_degrees_, scale};
    scene.checkpoints_passed = player->run.splits.size();
    scene.eyes_of = player->id;
  } else if (mode_ != Mode::free) {
    shown_ = overview_.advance(framed_.is_empty() ? after.map.world : framed_,
                               steering.is_playing ? steering.seconds : 0);
  }
  scene.camera = shown_;
}

}  // namespace qek::client
