#pragma once

#include <string>

#include "sim/command.hpp"

// Keys, buttons, sticks and movement, from page/input, page/touch and page/gamepad.
namespace qek::web::game {

struct App;

// Says whether the game has a use for the key.
bool key_down(App& app, const std::string& key);
void key_up(App& app, const std::string& key);
void release_keys(App& app);
void mouse_moved(App& app, double right, double down);
void finger_moved(App& app, double right, double down);  // in CSS pixels
void tilt_move_stick(App& app, double right, double down);
void tilt_look_stick(App& app, double right, double down);

// Turns the view by the look stick, and gives what the player holds in this frame.
Command take_command(App& app, double seconds);

}  // namespace qek::web::game
