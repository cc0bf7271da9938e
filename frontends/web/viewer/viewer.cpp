#include "frontends/web/viewer/viewer.hpp"

#include <algorithm>

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/graphics.hpp"
#include "frontends/web/page.hpp"
#include "frontends/web/sound.hpp"
#include "frontends/web/viewer/viewer_view.hpp"
#include "frontends/web/views/hud_view.hpp"

namespace qek::web {
namespace {

constexpr float kFastestSpeedWithSound = 2;

std::optional<client::Viewer> open_viewer;
client::Scene viewer_scene;

void forget_effects() {
  if (renderer() != nullptr) renderer()->clear_effects();
}

}  // namespace

client::Viewer* viewer() { return open_viewer ? &*open_viewer : nullptr; }

void run_viewer_frame(float seconds, Viewport viewport) {
  viewer()->camera().set_fov(page().settings.fov_degrees);
  const uint16_t buttons = page().controls.take_buttons(/*editing=*/true);
  const client::Viewer::Elapsed elapsed = viewer()->advance(seconds, buttons, viewer_scene);
  if (elapsed.is_cut) forget_effects();
  draw_scene(viewer_scene, viewport, elapsed.seconds);
  if (viewer()->speed() <= kFastestSpeedWithSound) play_sounds(viewer_scene, elapsed.seconds);
  describe_moment(*viewer());
  show_tags(viewer_scene, viewport);
}

// A file that cannot be played leaves whatever is open as it is.
QEK_EXPORT bool open_recording(Passed name, Passed file) {
  Result<replay::Playback> playback = replay::Playback::open(read_bytes(file));
  if (!playback) {
    emit_text("recording_refused", concat(read_text(name), ": ", playback.error()));
    return false;
  }
  open_viewer.emplace(std::move(*playback));
  set_playing(false);
  describe_recording(*viewer());
  return true;
}

QEK_EXPORT void close_recording() {
  open_viewer.reset();
  viewer_scene = {};
  page().controls.release_all();
  forget_effects();
}

// The page calls the rest only while a recording is open.

QEK_EXPORT void viewer_describe() { describe_moment(*viewer()); }

QEK_EXPORT void viewer_play(bool playing) { viewer()->set_playing(playing); }

QEK_EXPORT void viewer_speed(float speed) { viewer()->set_speed(speed); }

QEK_EXPORT void viewer_seek(double tick) {
  viewer()->seek(static_cast<int64_t>(std::clamp<double>(tick, 0, UINT32_MAX)));
}

QEK_EXPORT void viewer_step(bool forward) {
  if (forward) {
    viewer()->step_forward();
  } else {
    viewer()->step_back();
  }
}

QEK_EXPORT void viewer_seek_mark(bool forward) { viewer()->seek_mark(forward); }

QEK_EXPORT void viewer_circle() { viewer()->camera().circle(); }

QEK_EXPORT void viewer_release() { viewer()->camera().release(); }

QEK_EXPORT void viewer_follow(int player) {
  viewer()->camera().follow(static_cast<PlayerId>(player));
}

QEK_EXPORT void viewer_follow_next() { viewer()->camera().follow_next(viewer()->state()); }

QEK_EXPORT void viewer_place(float x, float y, float z, int yaw, int pitch) {
  const auto upright = static_cast<int16_t>(std::clamp(pitch, -kQuarterTurn, kQuarterTurn));
  viewer()->camera().place({x, y, z}, {static_cast<uint16_t>(yaw), upright});
}

QEK_EXPORT void viewer_turn(double right, double down) {
  const auto [right_radians, down_radians] = page().settings.turn_for(right, down);
  viewer()->camera().turn(right_radians, down_radians);
}

// Says whether the key flies the camera.
QEK_EXPORT bool viewer_key_down(Passed code) {
  const std::optional<client::Action> action =
      page().settings.keys.action(read_text(code), /*editing=*/true);
  if (!action || client::kActions[static_cast<size_t>(*action)].button == 0) return false;
  page().controls.press(*action);
  return true;
}

}  // namespace qek::web
