#include "frontends/web/game/frame.hpp"

#include "frontends/client/scene/own_aim.hpp"
#include "frontends/web/game/app.hpp"
#include "frontends/web/game/input.hpp"
#include "frontends/web/game/views/notices.hpp"
#include "frontends/web/game/views/settings_view.hpp"

namespace qek::web::game {
namespace {

void face_as_placed(App& app) {
  const Aim aim = client::aim_after_own_events(app.scene, app.client.id(), app.controls.aim());
  if (aim == app.controls.aim()) return;
  app.scene.camera.aim = aim;
  app.controls.face(aim);
}

// Without a connection the last world stays in view, with nobody in it.
void empty_scene(client::Scene& scene) {
  scene.players.clear();
  scene.ghosts.clear();
  scene.rockets.clear();
  scene.events.clear();
  scene.editing = false;
}

void fill_scene(App& app, float seconds) {
  client::Scene& scene = app.scene;
  if (app.client.is_ready()) {
    app.client.fill_scene(scene);
  } else {
    empty_scene(scene);
  }
  if (app.is_in_arena()) {
    scene.camera.fov_degrees = app.settings.fov_degrees;
    face_as_placed(app);
  } else {
    scene.camera = app.overview.advance(scene.world, seconds);
    scene.eyes_of = kNobody;
  }
  show_race(app, seconds);
}

// Returns how much time has passed in the game.
float advance_game(App& app, double seconds) {
  const double game_seconds = is_paused(app) ? 0 : seconds;
  const bool is_rewinding = hold_rewind(app, static_cast<float>(game_seconds));
  Command held = take_command(app, game_seconds);
  if (is_rewinding) {
    held.buttons = 0;
    app.client.rocket_jump() = {};
  }
  if (game_seconds > 0) app.client.advance(game_seconds, held);
  flush_client(app);
  advance_offline_host(app, seconds);
  fill_scene(app, static_cast<float>(seconds));
  show_new_notices(app);
  show_match(app);
  show_editor(app);
  ask_blame(app, static_cast<float>(seconds));
  offer_desync_report(app);
  return static_cast<float>(game_seconds);
}

}  // namespace

bool start_graphics(App& app) {
  if (!app.graphics.start("#view")) return false;
  app.graphics.warm_up();
  return true;
}

void stop_graphics(App& app) { app.graphics.stop(); }

void run_frame(App& app, double now_ms, int width, int height) {
  const double seconds = app.clock.seconds_until(now_ms);
  const float game_seconds = advance_game(app, seconds);
  // While a map is being meshed, frames are slow at any resolution.
  if (app.screen == Screen::viewer || app.graphics.is_world_complete())
    app.quality.on_frame(seconds);
  const client::Detail detail = app.quality.detail(app.settings.quality);
  if (app.screen != Screen::viewer) {
    const render::Viewport viewport{width, height};
    app.graphics.draw(app.scene, app.settings, viewport, game_seconds, detail.effects);
    if (app.scene.eyes_of != kNobody) play_sounds(app.sounds, app.scene, game_seconds);
    show_hud(app, viewport);
  }
  ++app.frames;
  show_changed_settings(app);
  kResolution.lend(std::array{detail.resolution_percent});
}

void run_hidden(App& app, double now_ms) {
  const double seconds = app.clock.seconds_until(now_ms);
  if (!app.connection.is_offline) advance_game(app, seconds);
}

}  // namespace qek::web::game
