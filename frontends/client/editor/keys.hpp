#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "sim/world/space.hpp"

// The editor's keys: Cube 2's, wherever those are free. Names are as in controls.hpp.
namespace qek::client {

enum class EditKey : uint8_t {
  // The mouse.
  left_button,
  middle_button,
  right_button,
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

std::optional<EditKey> find_edit_key(std::string_view code);

// Of one of the slide keys, for a view along `yaw`.
Face slide_direction(EditKey key, uint16_t yaw);

// What the editor is in the middle of, which decides the keys that are worth showing.
enum class EditMode : uint8_t { pointing, selecting, selected, pasting, zone, aimed_zone, sign };

struct KeyHint {
  std::string_view keys;  // as they are shown, joined by +
  std::string_view label;
};

std::span<const KeyHint> key_hints(EditMode mode);

}  // namespace qek::client
