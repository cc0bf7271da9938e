// The latest frame as data, for browser tests and for a developer at the browser's console.

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/graphics.hpp"
#include "frontends/web/page.hpp"
#include "frontends/web/views/people.hpp"

namespace qek::web {
namespace {

void write_vector(Json& json, Vec3 vector) {
  json.array([&] {
    for (int axis = 0; axis < 3; ++axis) json.value(vector[axis]);
  });
}

void write_scene_player(Json& json, const client::ScenePlayer& player) {
  json.object([&] {
    write_person_fields(json, page().client, player.id);
    write_vector(json.key("position"), player.position);
    write_vector(json.key("velocity"), player.velocity);
    json.field("health", player.health);
    json.field("editing", player.editing);
  });
}

void write_scene(Json& json, const client::Scene& scene) {
  for (const client::ScenePlayer& player : scene.players) {
    if (player.id == scene.viewer) write_scene_player(json.key("me"), player);
  }
  json.key("players").array([&] {
    for (const client::ScenePlayer& player : scene.players) write_scene_player(json, player);
  });
  write_vector(json.key("eye"), scene.camera.eye);
  json.field("fov", scene.camera.fov_degrees);
  json.field("world", format_hash(scene.world.hash()));
  json.field("rockets", scene.rockets.size());
  json.field("editing", scene.editing);
}

void write_client(Json& json, const client::Client& client) {
  json.field("map", client.replica().name());
  json.field("roundTicks", client.round().ticks);
  json.field("deaths", client.self().deaths);
  json.field("canFire", client.self().reload_ticks == 0);
  json.field("commands", client.stats().commands);
  json.field("acknowledgedCommands", client.stats().acknowledged_commands);
  json.field("corrections", client.stats().corrections());
  json.field("unexplainedCorrections", client.stats().corrections(wire::Cause::unexplained));
}

}  // namespace

QEK_EXPORT void inspect() {
  const Page& shown = page();
  emit("inspected", [&](Json& json) {
    json.object([&] {
      write_scene(json, shown.scene);
      write_client(json, shown.client);
      json.field("yaw", to_radians(shown.controls.aim().yaw));
      json.field("pitch", to_radians(shown.controls.aim().pitch));
      json.field("sensitivity", shown.settings.sensitivity);
      json.field("frames", shown.frames);
      json.field("isWorldDrawn", renderer() != nullptr && renderer()->is_world_complete());
    });
  });
}

}  // namespace qek::web
