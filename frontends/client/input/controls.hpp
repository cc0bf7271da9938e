#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/command.hpp"

// Keys go by position, under their KeyboardEvent.code. The mouse adds Mouse0 (left), Mouse1
// (middle), Mouse2 (right), Mouse3, Mouse4, WheelUp and WheelDown.
namespace qek::client {

enum class Action : uint8_t {
  forward,
  back,
  left,
  right,
  jump,
  crouch,
  fire,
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
};

enum class When : uint8_t { playing, editing, always };

struct ActionInfo {
  Action action;
  std::string_view name;  // in remembered settings
  std::string_view label;
  std::string_view standard_key;
  When when;
  uint16_t button = 0;  // what it holds in a Command
};

// In the order of Action.
inline constexpr auto kActions = std::to_array<ActionInfo>({
    {Action::forward, "forward", "Forward", "KeyW", When::always, button::kForward},
    {Action::back, "back", "Back", "KeyS", When::always, button::kBack},
    {Action::left, "left", "Left", "KeyA", When::always, button::kLeft},
    {Action::right, "right", "Right", "KeyD", When::always, button::kRight},
    {Action::jump, "jump", "Jump", "Space", When::playing, button::kJump},
    {Action::crouch, "crouch", "Crouch", "KeyC", When::playing, button::kCrouch},
    {Action::fire, "fire", "Fire", "Mouse0", When::playing, button::kFire},
    {Action::restart, "restart", "Restart a run", "KeyR", When::playing, button::kRestart},
    {Action::scoreboard, "scoreboard", "Scoreboard", "Tab", When::always},
    {Action::chat, "chat", "Chat", "KeyT", When::always},
    {Action::console, "console", "Console", "Backquote", When::always},
    {Action::editor, "editor", "Editor", "KeyE", When::always},
    {Action::fly_up, "fly_up", "Fly up", "KeyX", When::editing, button::kJump},
    {Action::fly_down, "fly_down", "Fly down", "KeyZ", When::editing, button::kCrouch},
    {Action::sprint, "sprint", "Fly fast", "ShiftLeft", When::editing, button::kSprint},
    {Action::export_stl, "export_stl", "Download STL", "F4", When::always},
    {Action::save_position, "save_position", "Save position", "KeyF", When::playing},
    {Action::load_position, "load_position", "Back to position", "KeyG", When::playing},
    {Action::rewind, "rewind", "Rewind", "KeyQ", When::playing},
    {Action::previous_checkpoint, "previous_checkpoint", "Last checkpoint", "Digit1",
     When::playing},
    {Action::next_checkpoint, "next_checkpoint", "Next checkpoint", "Digit2", When::playing},
    {Action::take_over, "take_over", "Take over a ghost", "KeyB", When::playing},
    {Action::hide_racers, "hide_racers", "Hide racers", "KeyH", When::playing},
    {Action::watch, "watch", "Watch a racer", "KeyN", When::playing},
    {Action::jump_arcs, "jump_arcs", "Jump arcs", "KeyL", When::editing},
    {Action::try_here, "try_here", "Try from here", "KeyK", When::always},
    {Action::check_course, "check_course", "Check the course", "Semicolon", When::editing},
    {Action::vote_yes, "vote_yes", "Vote yes", "F1", When::always},
    {Action::vote_no, "vote_no", "Vote no", "F2", When::always},
});

std::optional<Action> find_action(std::string_view name);

// Replaces `names` with those of the actions that hold these buttons.
void list_held_actions(uint16_t buttons, std::vector<std::string_view>& names);

// Which key does what. Every action has one key, and no key does two things at once.
class KeyMap {
 public:
  using Keys = std::array<std::string, kActions.size()>;  // indexed by Action

  KeyMap();  // the standard keys
  // Nothing if two keys clash, or if the browser keeps one of them for itself.
  static std::optional<KeyMap> from(Keys keys);

  const Keys& keys() const { return keys_; }
  const std::string& key(Action action) const;
  std::optional<Action> action(std::string_view key, bool editing) const;

  // Gives the action this key. Whatever had it gets the action's old key. False, with no change, if
  // `from` would refuse the result.
  bool rebind(Action action, std::string_view key);

  bool operator==(const KeyMap&) const = default;

 private:
  Keys keys_;
};

// What the player is holding, and where they are looking.
class Controls {
 public:
  void press(Action action);
  // Lets go of whatever the key does, in the editor or out of it.
  void release(const KeyMap& keys, std::string_view key);
  void release_all();
  bool holds(Action action) const;

  // The buttons for this frame. A tap since the last call counts, however short it was.
  uint16_t take_buttons(bool editing);

  // Positive angles turn right and down, as the mouse moves.
  void turn(double right_radians, double down_radians);
  void face(Aim aim);
  Aim aim() const;

 private:
  using Actions = std::bitset<kActions.size()>;
  Actions held_, tapped_;
  // Finer than an Aim, so that slow mouse movement is not rounded away.
  double yaw_radians_ = 0, pitch_radians_ = 0;
};

}  // namespace qek::client
