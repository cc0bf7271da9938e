#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/command.hpp"

// All that a key can do. Keys go by position, under their KeyboardEvent.code. The mouse adds Mouse0
// (left), Mouse1 (middle), Mouse2 (right), Mouse3, Mouse4, WheelUp and WheelDown. A gamepad's
// buttons begin with Pad.
namespace qek::client {

enum class Action : uint8_t {
  forward,
  back,
  left,
  right,
  jump,
  crouch,
  fire,
  rocket_jump,
  restart,
  scoreboard,
  chat,
  console,
  editor,
  fly_up,
  fly_down,
  sprint,
  export_stl,
  save_position,
  load_position,
  rewind,
  previous_checkpoint,
  next_checkpoint,
  take_over,
  hide_racers,
  watch,
  jump_arcs,
  try_here,
  check_course,
  vote_yes,
  vote_no,
  // The editor's tools, which are on Cube 2's keys wherever those are free. First the mouse's.
  build,
  drag_selection,
  carve,
  wheel_away,
  wheel_back,
  // Held, to change what the mouse does.
  paint,
  select,
  corner,
  edge,
  grid,
  material,
  rotate,
  // Pressed.
  material_0,
  material_1,
  material_2,
  material_3,
  material_4,
  material_5,
  material_6,
  material_7,
  finer_grid,
  coarser_grid,
  previous_material,
  next_material,
  undo,
  redo,
  cancel,
  spawn,
  zone,
  paste,
  mirror,
  // Pressed, with something selected.
  copy,
  fill,
  erase,
  ramp,
  upturn,
  slide_ahead,
  slide_back,
  slide_left,
  slide_right,
  slide_up,
  slide_down,
};

constexpr bool is_editor_tool(Action action) { return action >= Action::build; }

enum class When : uint8_t { playing, editing, always };

struct ActionInfo {
  Action action;
  const char* name;           // in remembered settings
  const char* standard_keys;  // between spaces, the keyboard's or the mouse's first
  When when = When::editing;
  uint16_t button = 0;  // what it holds in a Command

  bool applies(bool editing) const {
    return when == When::always || (when == When::editing) == editing;
  }
};

// In the order of Action.
inline constexpr auto kActions = std::to_array<ActionInfo>({
    {Action::forward, "forward", "KeyW", When::always, button::kForward},
    {Action::back, "back", "KeyS", When::always, button::kBack},
    {Action::left, "left", "KeyA", When::always, button::kLeft},
    {Action::right, "right", "KeyD", When::always, button::kRight},
    {Action::jump, "jump", "Space PadLB PadA", When::playing, button::kJump},
    {Action::crouch, "crouch", "KeyC PadB", When::playing, button::kCrouch},
    {Action::fire, "fire", "Mouse0 PadRT", When::playing, button::kFire},
    {Action::rocket_jump, "rocket_jump", "Mouse2 PadLT PadRB", When::playing},
    {Action::restart, "restart", "KeyR PadY", When::playing, button::kRestart},
    {Action::scoreboard, "scoreboard", "Tab PadBack", When::always},
    {Action::chat, "chat", "KeyT", When::always},
    {Action::console, "console", "Backquote", When::always},
    {Action::editor, "editor", "KeyE PadUp", When::always},
    {Action::fly_up, "fly_up", "KeyX PadRB", When::editing, button::kJump},
    {Action::fly_down, "fly_down", "KeyZ PadLB", When::editing, button::kCrouch},
    {Action::sprint, "sprint", "ShiftLeft PadLS", When::editing, button::kSprint},
    {Action::export_stl, "export_stl", "F4", When::always},
    {Action::save_position, "save_position", "KeyF PadLS", When::playing},
    {Action::load_position, "load_position", "KeyG PadRS", When::playing},
    {Action::rewind, "rewind", "KeyQ PadX", When::playing},
    {Action::previous_checkpoint, "previous_checkpoint", "Digit1", When::playing},
    {Action::next_checkpoint, "next_checkpoint", "Digit2", When::playing},
    {Action::take_over, "take_over", "KeyB", When::playing},
    {Action::hide_racers, "hide_racers", "KeyH", When::playing},
    {Action::watch, "watch", "KeyN PadDown", When::playing},
    {Action::jump_arcs, "jump_arcs", "KeyL", When::editing},
    {Action::try_here, "try_here", "KeyK", When::always},
    {Action::check_course, "check_course", "Semicolon", When::editing},
    {Action::vote_yes, "vote_yes", "F1 PadLeft", When::always},
    {Action::vote_no, "vote_no", "F2 PadRight", When::always},
    {Action::build, "build", "Mouse0 PadRT"},
    {Action::drag_selection, "drag_selection", "Mouse1"},
    {Action::carve, "carve", "Mouse2 PadLT"},
    {Action::wheel_away, "wheel_away", "WheelUp"},
    {Action::wheel_back, "wheel_back", "WheelDown"},
    {Action::paint, "paint", "KeyM PadX"},
    {Action::select, "select", "KeyB"},
    {Action::corner, "corner", "KeyQ"},
    {Action::edge, "edge", "KeyF"},
    {Action::grid, "grid", "KeyG"},
    {Action::material, "material", "KeyY"},
    {Action::rotate, "rotate", "KeyR"},
    {Action::material_0, "material_0", "Digit0"},
    {Action::material_1, "material_1", "Digit1"},
    {Action::material_2, "material_2", "Digit2"},
    {Action::material_3, "material_3", "Digit3"},
    {Action::material_4, "material_4", "Digit4"},
    {Action::material_5, "material_5", "Digit5"},
    {Action::material_6, "material_6", "Digit6"},
    {Action::material_7, "material_7", "Digit7"},
    {Action::finer_grid, "finer_grid", "BracketLeft PadDown"},
    {Action::coarser_grid, "coarser_grid", "BracketRight PadRS"},
    {Action::previous_material, "previous_material", "Comma"},
    {Action::next_material, "next_material", "Period PadA"},
    {Action::undo, "undo", "KeyU PadB"},
    {Action::redo, "redo", "KeyI PadY"},
    {Action::cancel, "cancel", "Space"},
    {Action::spawn, "spawn", "KeyP"},
    {Action::zone, "zone", "KeyO"},
    {Action::paste, "paste", "KeyV"},
    {Action::mirror, "mirror", "KeyH"},
    {Action::copy, "copy", "KeyC"},
    {Action::fill, "fill", "Enter"},
    {Action::erase, "erase", "Delete Backspace"},
    {Action::ramp, "ramp", "KeyN"},
    {Action::upturn, "upturn", "KeyJ"},
    {Action::slide_ahead, "slide_ahead", "ArrowUp"},
    {Action::slide_back, "slide_back", "ArrowDown"},
    {Action::slide_left, "slide_left", "ArrowLeft"},
    {Action::slide_right, "slide_right", "ArrowRight"},
    {Action::slide_up, "slide_up", "PageUp"},
    {Action::slide_down, "slide_down", "PageDown"},
});

constexpr size_t index_of(Action action) { return static_cast<size_t>(action); }
constexpr const ActionInfo& info_of(Action action) { return kActions[index_of(action)]; }

std::optional<Action> find_action(std::string_view name);

// Replaces `names` with those of the actions that hold these buttons.
void list_held_actions(uint16_t buttons, std::vector<std::string_view>& names);

}  // namespace qek::client
