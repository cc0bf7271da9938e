#pragma once

#include <cstdint>

#include "sim/aim.hpp"

namespace qek {

namespace button {
inline constexpr uint16_t kForward = 1 << 0;
inline constexpr uint16_t kBack = 1 << 1;
inline constexpr uint16_t kLeft = 1 << 2;
inline constexpr uint16_t kRight = 1 << 3;
inline constexpr uint16_t kJump = 1 << 4;  // flies up in the editor
inline constexpr uint16_t kFire = 1 << 5;
inline constexpr uint16_t kEditing = 1 << 6;  // held for as long as the editor is open
inline constexpr uint16_t kCrouch = 1 << 7;   // flies down in the editor
inline constexpr uint16_t kSprint = 1 << 8;   // in the editor only
inline constexpr uint16_t kRestart = 1 << 9;  // on a course; since simulation 2
}  // namespace button

// What a player does for one tick.
struct Command {
  Aim aim;
  uint16_t buttons = 0;

  bool holds(uint16_t button) const { return (buttons & button) != 0; }

  bool operator==(const Command&) const = default;
  static void list_fields(auto&& field) {
    field("aim", &Command::aim);
    field("buttons", &Command::buttons);
  }
};

}  // namespace qek
