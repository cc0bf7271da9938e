#include "frontends/client/viewer/viewer_scene.hpp"

#include <algorithm>

#include "frontends/client/scene/between.hpp"
#include "sim/world/query.hpp"

namespace qek::client {
namespace {

constexpr int kTimeLapseGrid = 32;

// A rocket flies on its owner's clock, so one tick may age it by none or by two.
float age_between(const Player* before, const Rocket& rocket, float fraction) {
  if (before == nullptr) return rocket.age_ticks;
  float earlier = 0;
  for (const Rocket& old : before->rockets) {
    if (old.command == rocket.command) earlier = old.age_ticks;
  }
  return glm::mix<float>(earlier, rocket.age_ticks, fraction);
}

}  // namespace

ScenePlayer sighting(const State& before, const Player& player, float fraction) {
  const Player* found = before.find_player(player.id);
  const Player& earlier = found != nullptr ? *found : player;
  return scene_player(player, glm::mix(earlier.body.position, player.body.position, fraction),
                      aim_between(earlier.aim, player.aim, fraction));
}

void show_between(const State& before, const State& after, float fraction, Scene& scene) {
  scene.show_map(after.map);
  scene.editing = false;
  scene.players.clear();
  scene.rockets.clear();
  for (const Player& player : after.players) {
    if (player.is_alive()) scene.players.push_back(sighting(before, player, fraction));
    for (const Rocket& rocket : player.rockets) {
      const float age = age_between(before.find_player(player.id), rocket, fraction);
      scene.rockets.push_back(
          {player.id, rocket.command, rocket.position_at(age), rocket.direction});
    }
  }
}

void show_latest_edit(const Map& before, const Map& after, Scene& scene) {
  scene.editing = true;
  scene.overlay.grid = kTimeLapseGrid;
  scene.overlay.spawns = after.spawns;
  scene.overlay.paste_preview.reset();
  scene.overlay.marks.clear();
  const Box changed = differing_box(before.world, after.world);
  if (!changed.empty()) {
    scene.overlay.marks.push_back({MarkKind::selection, changed.min, changed.max});
  }
}

}  // namespace qek::client
