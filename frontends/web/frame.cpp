// One turn of the main loop, from page/frame.js.

#include "frontends/client/overview.hpp"
#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/connection.hpp"
#include "frontends/web/graphics.hpp"
#include "frontends/web/offline/offline.hpp"
#include "frontends/web/page.hpp"
#include "frontends/web/sound.hpp"
#include "frontends/web/viewer/viewer.hpp"
#include "frontends/web/views/console_view.hpp"
#include "frontends/web/views/editor_view.hpp"
#include "frontends/web/views/hud_view.hpp"
#include "frontends/web/views/match_view.hpp"
#include "frontends/web/views/settings_view.hpp"

namespace qek::web {
namespace {

client::Overview overview;
std::optional<double> latest_frame_ms;

double seconds_until(double now_ms) {
  const double before_ms = latest_frame_ms.value_or(now_ms);
  latest_frame_ms = std::max(before_ms, now_ms);
  return (*latest_frame_ms - before_ms) / 1000;
}

void face_as_spawned(Page& page) {
  for (const client::SceneEvent& happened : page.scene.events) {
    const auto* spawned = std::get_if<Spawned>(&happened.event);
    if (spawned == nullptr || spawned->player != page.client.id()) continue;
    page.scene.camera.aim = {spawned->at.yaw, 0};
    page.controls.face(page.scene.camera.aim);
  }
}

// Without a connection the last world stays in view, with nobody in it.
void empty_scene(client::Scene& scene) {
  scene.players.clear();
  scene.rockets.clear();
  scene.events.clear();
  scene.editing = false;
}

void fill_scene(Page& page, float seconds) {
  client::Scene& scene = page.scene;
  if (page.client.is_ready()) {
    page.client.fill_scene(scene);
  } else {
    empty_scene(scene);
  }
  if (is_in_arena(page.client)) {
    scene.camera.fov_degrees = page.settings.fov_degrees;
    face_as_spawned(page);
  } else {
    scene.camera = overview.advance(scene.world, seconds);
    scene.viewer = kNobody;
  }
}

// Returns how much time has passed in the game.
float advance_game(Page& page, double seconds) {
  const double game_seconds = is_paused() ? 0 : seconds;
  const Command held{page.controls.aim(), page.controls.take_buttons(page.editor.is_open())};
  if (game_seconds > 0) page.client.advance(game_seconds, held);
  flush_client();
  advance_offline(seconds);
  fill_scene(page, static_cast<float>(seconds));
  for (const wire::Notice& notice : page.client.take_notices()) show_notice(notice);
  show_match();
  show_editor();
  offer_desync_report();
  return static_cast<float>(game_seconds);
}

}  // namespace

QEK_EXPORT void run_frame(double now_ms, int width, int height) {
  const double seconds = seconds_until(now_ms);
  const Viewport viewport{width, height};
  const float game_seconds = advance_game(page(), seconds);
  if (viewer() != nullptr) {
    run_viewer_frame(static_cast<float>(seconds), viewport);
  } else {
    draw_scene(page().scene, viewport, game_seconds);
    if (is_in_arena(page().client)) play_sounds(page().scene, game_seconds);
    show_hud(viewport);
  }
  ++page().frames;
  notice_changed_settings();
}

// Keeps a hidden tab up with its server, so that nothing is waiting when it is shown again.
QEK_EXPORT void run_hidden(double now_ms) {
  const double seconds = seconds_until(now_ms);
  if (!is_offline()) advance_game(page(), seconds);
}

}  // namespace qek::web
