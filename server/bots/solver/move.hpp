#pragma once

#include <optional>

#include "server/bots/solver/pose.hpp"
#include "sim/command.hpp"

namespace qek::solver {

enum class Steering : uint8_t {
  none,  // no keys: stands still, or flies freely
  past,  // straight through the target
  onto,  // so as to come down on it
};

// A shot is held until a surface is within `range` along its aim, so one move suits many
// approaches.
struct Shot {
  Aim aim;
  int delay_ticks = 0;  // after the run-up
  float range = 0;
  bool is_crouched = false;
};

// One step of a search: a run-up, then perhaps a jump and a shot, and the flight until it lands.
struct Move {
  Vec3 target{0};
  Steering steering = Steering::none;
  int run_ticks = 0;  // a jumper leaves sooner at an edge
  bool jumps = false;
  bool strafes = false;  // turns the view in the air, to gain speed
  std::optional<Shot> shot;
};

}  // namespace qek::solver
