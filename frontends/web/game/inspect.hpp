#pragma once

#include <vector>

#include "frontends/web/game/views/player_label.hpp"

// The latest frame as data, for browser tests and for a developer at the browser's console.
namespace qek::web::message {

struct InspectedPlayer {
  PlayerLabel label;
  client::ScenePlayer shown;

  void json_fields(auto field) const {
    label.json_fields(field);
    field("position", std::array{shown.position.x, shown.position.y, shown.position.z});
    field("velocity", std::array{shown.velocity.x, shown.velocity.y, shown.velocity.z});
    field("health", shown.health);
    field("editing", shown.editing);
  }
};

struct Inspected {
  static constexpr const char* kTopic = "inspected";
  std::optional<InspectedPlayer> me;
  std::vector<InspectedPlayer> players;
  client::Camera camera;
  std::string world;  // its hash
  size_t rockets = 0;
  std::vector<std::array<float, 3>> ghosts;
  bool is_editing = false;
  std::string_view map;
  uint32_t round_ticks = 0;
  int deaths = 0;
  bool can_fire = false;
  client::NetStats stats;
  Aim aim;  // the mouse's, which is ahead of the camera's
  float sensitivity = 0;
  uint32_t frames = 0;
  bool is_world_drawn = false;

  void json_fields(auto field) const {
    field("me", me);
    field("players", players);
    field("eye", std::array{camera.eye.x, camera.eye.y, camera.eye.z});
    field("fov", camera.fov_degrees);
    field("world", world);
    field("rockets", rockets);
    field("ghosts", ghosts);
    field("editing", is_editing);
    field("map", map);
    field("roundTicks", round_ticks);
    field("deaths", deaths);
    field("canFire", can_fire);
    field("commands", stats.commands);
    field("acknowledgedCommands", stats.acknowledged_commands);
    field("corrections", stats.corrections());
    field("unexplainedCorrections", stats.corrections(wire::Cause::unexplained));
    field("yaw", to_radians(aim.yaw));
    field("pitch", to_radians(aim.pitch));
    field("sensitivity", sensitivity);
    field("frames", frames);
    field("isWorldDrawn", is_world_drawn);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

void inspect(App& app);

}  // namespace qek::web::game
