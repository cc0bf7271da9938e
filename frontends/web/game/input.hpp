#pragma once

#include <string>

// Keys, buttons and mouse movement, from page/input/input.js.
namespace qek::web::game {

struct App;

// Says whether the game has a use for the key.
bool key_down(App& app, const std::string& key);
void key_up(App& app, const std::string& key);
void release_keys(App& app);
void mouse_moved(App& app, double right, double down);

}  // namespace qek::web::game
