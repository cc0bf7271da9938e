#include "frontends/web/game/tryout.hpp"

#include "frontends/web/game/app.hpp"
#include "frontends/web/game/views/notices.hpp"
#include "schemas/map_file.hpp"
#include "sim/zones/practice.hpp"

namespace qek::web::game {
namespace {

std::optional<SpawnPoint> pointed_spot(App& app) {
  const std::optional<Vec3> place = app.editor.standing_place(app.client.map());
  if (!place) return std::nullopt;
  return SpawnPoint{*place, app.controls.aim().yaw};
}

}  // namespace

void try_here(App& app) {
  std::optional<Savepoint>& editor_place = app.tryout.editor_place;
  if (!app.editor.is_open()) {
    if (!editor_place) return;
    toggle_editor(app);
    return go_to(app, *editor_place);
  }
  const std::optional<SpawnPoint> spot = pointed_spot(app);
  if (!spot) return show_notice(app, {.text = "Point at the ground that you want to try from."});
  editor_place = {.body = {app.client.self().body.position}, .aim = app.controls.aim()};
  toggle_editor(app);
  app.race.saved = client::savepoint_on_course(app.client.map(), *spot);
  go_to(app, *app.race.saved);
}

void show_jump_arcs(App& app) {
  Tryout& tryout = app.tryout;
  tryout.editor_place.reset();
  client::JumpPreview& preview = tryout.preview;
  preview.follow(app.client.map(), preview.follows_crosshair() ? pointed_spot(app) : std::nullopt);
  app.scene.overlay.arcs = preview.arcs();
  tryout.arcs.publish({preview.summary(), preview.follows_crosshair()});
}

bool export_map(App& app) {
  if (!app.client.is_ready()) return false;
  emit(message::ExportedMap{app.client.replica().name(), encode_map_download(app.client.map())});
  return true;
}

}  // namespace qek::web::game
