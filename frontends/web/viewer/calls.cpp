#include "frontends/web/viewer/calls.hpp"

#include <algorithm>

#include "frontends/web/viewer/app.hpp"

namespace qek::web::viewer {
namespace {

constexpr float kFastestSpeedWithSound = 2;

void turn_view(App& app, double right, double down, double radians_each) {
  const auto [right_radians, down_radians] = app.settings.turn_for(right, down, radians_each);
  app.viewer->camera().turn(right_radians, down_radians);
}

}  // namespace

bool start_graphics(App& app) { return app.graphics.start("#viewer-view"); }

void stop_graphics(App& app) { app.graphics.stop(); }

bool open_recording(App& app, const std::string& name, PassedBytes file,
                    const std::string& settings) {
  Result<replay::Playback> playback = replay::Playback::open(file.read());
  if (!playback) {
    emit(message::RecordingRefused{concat(name, ": ", playback.error())});
    return false;
  }
  app.settings = client::decode_settings(settings);
  app.viewer.emplace(std::move(*playback));
  app.viewer->camera().set_fov(app.settings.fov_degrees);
  app.clock = {};
  app.frames = 0;
  describe_recording(app);
  return true;
}

void close_recording(App& app) {
  app.viewer.reset();
  app.scene = {};
  release_keys(app);
}

void run_frame(App& app, double now_ms, int width, int height) {
  const render::Viewport viewport{width, height};
  const auto seconds = static_cast<float>(app.clock.seconds_until(now_ms));
  const glm::vec2 rate = turn_rate(app.controls.look_stick, app.settings.sticks);
  if (rate != glm::vec2(0)) turn_view(app, rate.x, rate.y, seconds);
  const uint16_t buttons = app.controls.take_buttons(/*editing=*/true, app.settings.sticks);
  const client::Viewer::Elapsed elapsed = app.viewer->advance(seconds, buttons, app.scene);
  if (elapsed.is_cut) app.graphics.clear_effects();
  // The game's program chooses the resolution for both.
  const float effects = client::detail_of(app.settings.quality).effects;
  app.graphics.draw(app.scene, app.settings, viewport, elapsed.seconds, effects);
  if (app.viewer->speed() <= kFastestSpeedWithSound) {
    play_sounds(app.sounds, app.scene, elapsed.seconds);
  }
  describe_moment(app);
  app.tags.show(app.scene, viewport);
  app.signs.show(app.scene, viewport);
  ++app.frames;
}

void play(App& app, bool playing) { app.viewer->set_playing(playing); }

void set_speed(App& app, double speed) { app.viewer->set_speed(static_cast<float>(speed)); }

void seek(App& app, double tick) {
  app.viewer->seek(static_cast<int64_t>(std::clamp<double>(tick, 0, UINT32_MAX)));
}

void seek_mark(App& app, bool forward) { app.viewer->seek_mark(forward); }

void step_tick(App& app, bool forward) {
  if (forward) {
    app.viewer->step_forward();
  } else {
    app.viewer->step_back();
  }
}

void circle_map(App& app) { app.viewer->camera().circle(); }

void follow(App& app, int player) { app.viewer->camera().follow(static_cast<PlayerId>(player)); }

void follow_next(App& app) { app.viewer->camera().follow_next(app.viewer->state()); }

void free_camera(App& app) { app.viewer->camera().release(); }

void place_camera(App& app, double x, double y, double z, int yaw, int pitch) {
  const auto upright = static_cast<int16_t>(std::clamp(pitch, -kQuarterTurn, kQuarterTurn));
  app.viewer->camera().place(Vec3(x, y, z), {static_cast<uint16_t>(yaw), upright});
}

void turn_camera(App& app, double right, double down, bool is_finger) {
  turn_view(app, right, down, is_finger ? app.settings.touch_speed : app.settings.sensitivity);
}

void tilt_move_stick(App& app, double right, double down) {
  app.controls.move_stick = {right, down};
}

void tilt_look_stick(App& app, double right, double down) {
  app.controls.look_stick = {right, down};
}

bool key_down(App& app, const std::string& key) {
  const std::optional<client::Action> action = app.settings.keys.action(key, /*editing=*/true);
  if (!action || info_of(*action).button == 0) return false;
  app.controls.press(key, *action);
  return true;
}

void key_up(App& app, const std::string& key) { app.controls.release(key); }

void release_keys(App& app) { app.controls.release_all(); }

}  // namespace qek::web::viewer
