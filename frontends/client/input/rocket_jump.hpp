#pragma once

#include "sim/state.hpp"

namespace qek::client {

// The rocket-jump action. It changes one command into what a player with a mouse would send: look
// straight down, jump and fire. The view stays where it is.
class RocketJump {
 public:
  // It waits a moment for the ground and the reload, so a press that is a little early counts.
  void press() { ticks_to_wait_ = kPatienceTicks; }
  // While it is held, the player jumps again at every chance.
  void hold(bool is_held) { is_held_ = is_held; }

  // Call for each command, with the player that it is about to run on.
  Command apply(Command command, const Player& player);

 private:
  static constexpr int kPatienceTicks = kTicksPerSecond / 3;

  int ticks_to_wait_ = 0;
  bool is_held_ = false;
};

}  // namespace qek::client
