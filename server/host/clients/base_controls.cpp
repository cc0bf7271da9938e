#include "server/host/clients/base_controls.hpp"

namespace qek::host {

void BaseControls::hold(const wire::BaseInput& input) {
  aim_ = aim_from_radians(input.yaw, input.pitch);
  keys_ = input.keys;
}

void BaseControls::fire(const wire::Fire& fire) {
  // A client that times its own reload is sometimes early by the jitter, so a shot waits a little.
  constexpr int kPatienceTicks = 6;
  shot_ = {aim_from_radians(fire.yaw, fire.pitch),
           static_cast<uint16_t>(button::kFire | (fire.crouch != 0 ? button::kCrouch : 0))};
  shot_ticks_ = kPatienceTicks;
}

Command BaseControls::take(const Player& player) {
  Command command{aim_, static_cast<uint16_t>(keys_ & wire::kBaseKeyButtons)};
  if (shot_ticks_ == 0) return command;
  shot_ticks_ = player.is_loaded() ? 0 : shot_ticks_ - 1;
  if (!player.is_loaded() || command.holds(button::kEditing)) return command;
  return {shot_.aim, static_cast<uint16_t>(command.buttons | shot_.buttons)};
}

}  // namespace qek::host
