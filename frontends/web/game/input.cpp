#include "frontends/web/game/input.hpp"

#include "frontends/web/game/app.hpp"

namespace qek::web::game {
namespace {

using client::Action;

// For keyboards with no Backquote. Cube 2 opens its command line with it.
constexpr std::string_view kSpareConsoleKey = "Slash";

void start_action(App& app, Action action) {
  if (start_race_action(app, action)) return;
  switch (action) {
    case Action::jump_arcs: app.tryout.preview.switch_mode(); break;
    case Action::try_here: try_here(app); break;
    case Action::check_course: emit(message::CheckCourse{}); break;
    case Action::chat: emit(message::OpenScreen{Screen::chat}); break;
    case Action::console: emit(message::OpenScreen{Screen::console}); break;
    case Action::editor: toggle_editor(app); break;
    case Action::export_stl: console_run(app, "stl"); break;
    case Action::vote_yes: ask_host(app, "vote yes"); break;
    case Action::vote_no: ask_host(app, "vote no"); break;
    default: app.controls.press(action);
  }
}

bool works_in_menu(Action action) {
  return action == Action::console || action == Action::export_stl || action == Action::vote_yes ||
         action == Action::vote_no;
}

}  // namespace

bool key_down(App& app, const std::string& key) {
  const bool is_in_game = app.screen == Screen::game;
  const bool is_editing = app.editor.is_open();
  const std::optional<Action> action = app.settings.keys.action(key, is_editing);
  const bool is_bound = is_in_game && !is_editing && run_bind(app, key);
  if (action && (is_in_game || works_in_menu(*action))) {
    start_action(app, *action);
    return true;
  }
  if (is_bound || (is_in_game && press_in_editor(app, key))) return true;
  if (key == kSpareConsoleKey) start_action(app, Action::console);
  return key == kSpareConsoleKey;
}

void key_up(App& app, const std::string& key) {
  app.controls.release(app.settings.keys, key);
  release_in_editor(app, key);
}

void release_keys(App& app) {
  app.controls.release_all();
  app.editor.let_go();
}

void mouse_moved(App& app, double right, double down) {
  const auto [right_radians, down_radians] = app.settings.turn_for(right, down);
  app.controls.turn(right_radians, down_radians);
}

}  // namespace qek::web::game
