#include "frontends/web/game/input.hpp"

#include "frontends/web/game/app.hpp"

namespace qek::web::game {
namespace {

using client::Action;

// For keyboards with no Backquote. Cube 2 opens its command line with it.
constexpr std::string_view kSpareConsoleKey = "Slash";

void start_action(App& app, std::string_view key, Action action) {
  if (start_race_action(app, key, action)) return;
  app.controls.press(key, action);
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
    case Action::rocket_jump: app.client.rocket_jump().press(); break;
    default: press_in_editor(app, action);
  }
}

bool works_in_menu(Action action) {
  return action == Action::console || action == Action::export_stl || action == Action::vote_yes ||
         action == Action::vote_no;
}

void turn_view(App& app, double right, double down, double radians_each) {
  const auto [right_radians, down_radians] = app.settings.turn_for(right, down, radians_each);
  app.controls.turn(right_radians, down_radians);
}

}  // namespace

bool key_down(App& app, const std::string& key) {
  const bool is_in_game = app.screen == Screen::game;
  const bool is_editing = app.editor.is_open();
  const std::optional<Action> action = app.settings.keys.action(key, is_editing);
  const bool is_bound = is_in_game && !is_editing && run_bind(app, key);
  if (action && (is_in_game || works_in_menu(*action))) {
    start_action(app, key, *action);
    return true;
  }
  if (is_bound) return true;
  if (key == kSpareConsoleKey) start_action(app, key, Action::console);
  return key == kSpareConsoleKey;
}

void key_up(App& app, const std::string& key) {
  if (const std::optional<Action> action = app.controls.release(key)) {
    release_in_editor(app, *action);
  }
}

void release_keys(App& app) {
  app.controls.release_all();
  app.client.rocket_jump() = {};
  app.editor.let_go();
}

void mouse_moved(App& app, double right, double down) {
  turn_view(app, right, down, app.settings.sensitivity);
}

void finger_moved(App& app, double right, double down) {
  turn_view(app, right, down, app.settings.touch_speed);
}

void tilt_move_stick(App& app, double right, double down) {
  app.controls.move_stick = {right, down};
}

void tilt_look_stick(App& app, double right, double down) {
  app.controls.look_stick = {right, down};
}

Command take_command(App& app, double seconds) {
  client::Controls& controls = app.controls;
  const glm::vec2 rate = turn_rate(controls.look_stick, app.settings.sticks);
  turn_view(app, rate.x, rate.y, seconds);
  app.client.rocket_jump().hold(controls.holds(Action::rocket_jump));
  return {controls.aim(), controls.take_buttons(app.editor.is_open(), app.settings.sticks)};
}

}  // namespace qek::web::game
