// Keys, buttons and mouse movement, from page/input/input.js.

#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/page.hpp"
#include "frontends/web/views/console_view.hpp"
#include "frontends/web/views/editor_view.hpp"

namespace qek::web {
namespace {

using client::Action;

// For keyboards with no Backquote. Cube 2 opens its command line with it.
constexpr std::string_view kSpareConsoleKey = "Slash";

void start_action(Action action) {
  switch (action) {
    case Action::chat: emit_text("open_screen", "chat"); break;
    case Action::console: emit_text("open_screen", "console"); break;
    case Action::editor: toggle_editor(); break;
    case Action::export_stl: run_in_console("stl"); break;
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
  const bool is_editing = page().editor.is_open();
  const std::optional<Action> action = page().settings.keys.action(key, is_editing);
  const bool is_bound = is_in_game && !is_editing && run_bind(key);
  if (action && (is_in_game || works_in_menu(*action))) {
    start_action(*action);
    return true;
  }
  if (is_bound || (is_in_game && press_in_editor(key))) return true;
  if (key == kSpareConsoleKey) start_action(Action::console);
  return key == kSpareConsoleKey;
}

QEK_EXPORT void key_up(Passed code) {
  const std::string key = read_text(code);
  page().controls.release(page().settings.keys, key);
  release_in_editor(key);
}

QEK_EXPORT void release_keys() {
  page().controls.release_all();
  page().editor.let_go();
}

QEK_EXPORT void mouse_moved(double right, double down) {
  const auto [right_radians, down_radians] = page().settings.turn_for(right, down);
  page().controls.turn(right_radians, down_radians);
}

}  // namespace qek::web
