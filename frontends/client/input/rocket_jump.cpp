#include "frontends/client/input/rocket_jump.hpp"

namespace qek::client {

Command RocketJump::apply(Command command, const Player& player) {
  const bool is_wanted = is_held_ || ticks_to_wait_ > 0;
  if (ticks_to_wait_ > 0) --ticks_to_wait_;
  // A command counts the reload down before it fires.
  const bool is_possible = player.is_in_play() && !command.holds(button::kEditing) &&
                           player.body.on_ground && player.is_loaded();
  if (!is_wanted || !is_possible) return command;
  ticks_to_wait_ = 0;
  command.aim.pitch = -kQuarterTurn;
  command.buttons |= button::kJump | button::kFire;
  return command;
}

}  // namespace qek::client
