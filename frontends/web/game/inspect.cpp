#include "frontends/web/game/inspect.hpp"

#include "frontends/web/game/app.hpp"

namespace qek::web::game {

void inspect(App& app) {
  message::Inspected state{.camera = app.scene.camera,
                           .world = format_hash(app.scene.world.hash()),
                           .rockets = app.scene.rockets.size(),
                           .is_editing = app.scene.editing,
                           .map = app.match_view.is_connected && app.client.is_ready()
                                      ? std::string_view(app.match_view.map_name)
                                      : "",
                           .round_ticks = app.client.round().ticks,
                           .deaths = app.client.self().deaths,
                           .can_fire = app.client.self().is_loaded(),
                           .stats = app.client.stats(),
                           .aim = app.controls.aim(),
                           .sensitivity = app.settings.sensitivity,
                           .frames = app.frames,
                           .is_world_drawn = app.graphics.is_world_complete()};
  for (const client::ScenePlayer& player : app.scene.players) {
    state.players.push_back({label_of(app.client, player.id), player});
    if (player.id == app.scene.eyes_of) state.me = state.players.back();
  }
  for (const client::SceneGhost& ghost : app.scene.ghosts) {
    const Vec3 at = ghost.figure.position;
    state.ghosts.push_back({at.x, at.y, at.z});
  }
  emit(state);
}

}  // namespace qek::web::game
