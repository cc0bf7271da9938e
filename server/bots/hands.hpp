#pragma once

#include "sim/command.hpp"

// How a bot works the keys and the mouse.
namespace qek::bots {

constexpr int degrees(int count) { return count * kFullTurn / 360; }

// The movement keys that come nearest to a horizontal direction; none if it has no length.
uint16_t keys_towards(Vec3 direction, uint16_t yaw);

// The larger of the differences in yaw and in pitch.
int angle_between(Aim a, Aim b);

// Turns the view in short strokes of steady speed, which slow down as they near their goal. That
// looks like a hand on a mouse, and compresses far better in a recording than a new speed each
// tick.
class Mouse {
 public:
  // `top_speed` is an angle a tick.
  Aim turn(Aim from, Aim goal, int top_speed);

 private:
  int ticks_left_ = 0;
  int yaw_speed_ = 0;
  int pitch_speed_ = 0;
};

}  // namespace qek::bots
