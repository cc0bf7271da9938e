// Keys, buttons and mouse movement, from page/input.js.

#include "frontends/mesh/stl.hpp"
#include "frontends/web/bridge.hpp"
#include "frontends/web/page.hpp"

namespace qek::web {
namespace {

using client::Action;

void start_action(Action action) {
  switch (action) {
    case Action::chat: emit_text("open_screen", "chat"); break;
    case Action::console: emit_text("open_screen", "console"); break;
    case Action::editor: page().editing = !page().editing; break;
    case Action::export_stl: download("map.stl", mesh::encode_stl(page().scene.world)); break;
    default: page().controls.press(action);
  }
}

bool works_in_menu(Action action) {
  return action == Action::console || action == Action::export_stl;
}

}  // namespace

// Says whether the game has a use for the key.
QEK_EXPORT bool key_down(Passed code) {
  const std::string key = read_text(code);
  const bool is_in_game = page().screen == "game";
  const std::optional<Action> action = page().settings.keys.action(key, page().editing);
  if (action && (is_in_game || works_in_menu(*action))) {
    start_action(*action);
    return true;
  }
  return false;
}

QEK_EXPORT void key_up(Passed code) {
  page().controls.release(page().settings.keys, read_text(code));
}

QEK_EXPORT void release_keys() { page().controls.release_all(); }

QEK_EXPORT void mouse_moved(double right, double down) {
  const client::Settings& settings = page().settings;
  page().controls.turn(right * settings.sensitivity,
                       (settings.invert_mouse ? -down : down) * settings.sensitivity);
}

}  // namespace qek::web
