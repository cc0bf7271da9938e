#pragma once

#include "frontends/web/bridge/calls.hpp"

// What page/viewer/ asks of the replay viewer.
namespace qek::web::viewer {

struct App;

// False if the browser has no WebGL.
bool start_graphics(App& app);
void stop_graphics(App& app);

// A file that cannot be played leaves whatever is open as it is. `settings` are the game's,
// encoded.
bool open_recording(App& app, const std::string& name, PassedBytes file,
                    const std::string& settings);
void close_recording(App& app);

// The page calls the rest only while a recording is open.

void run_frame(App& app, double now_ms, int width, int height);

void play(App& app, bool playing);
void set_speed(App& app, double speed);
void seek(App& app, double tick);
void seek_mark(App& app, bool forward);
void step_tick(App& app, bool forward);

void circle_map(App& app);
void follow(App& app, int player);
void follow_next(App& app);
void free_camera(App& app);
void place_camera(App& app, double x, double y, double z, int yaw, int pitch);
void turn_camera(App& app, double right, double down, bool is_finger);  // in CSS pixels
void tilt_move_stick(App& app, double right, double down);
void tilt_look_stick(App& app, double right, double down);

// Says whether the key flies the camera.
bool key_down(App& app, const std::string& key);
void key_up(App& app, const std::string& key);
void release_keys(App& app);

}  // namespace qek::web::viewer
