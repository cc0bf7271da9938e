#pragma once

#include <algorithm>

#include "sim/command.hpp"

namespace qek::capi {

// What a learner does for one step. Each number is from -1 to 1.
struct Action {
  float forward, right;  // a key is held beyond a third
  float turn;            // to the left; 1 is a sixteenth of a turn in each tick
  float pitch;           // 1 is straight up
  float jump, fire;      // held above 0
};
inline constexpr size_t kActionSize = sizeof(Action) / sizeof(float);

// No number of the action may be NaN.
inline Command command_for(const Action& action, Aim aim) {
  constexpr float kKeyThreshold = 1.0F / 3;
  constexpr int kFastestTurn = kFullTurn / 16;
  const auto angle = [](float share, int most) {
    return static_cast<int>(std::clamp(share, -1.0F, 1.0F) * static_cast<float>(most));
  };
  const auto held = [](bool is_held, uint16_t button) { return is_held * button; };
  const int buttons = held(action.forward > kKeyThreshold, button::kForward) |
                      held(action.forward < -kKeyThreshold, button::kBack) |
                      held(action.right > kKeyThreshold, button::kRight) |
                      held(action.right < -kKeyThreshold, button::kLeft) |
                      held(action.jump > 0, button::kJump) | held(action.fire > 0, button::kFire);
  return {{static_cast<uint16_t>(aim.yaw + angle(action.turn, kFastestTurn)),
           static_cast<int16_t>(angle(action.pitch, kQuarterTurn))},
          static_cast<uint16_t>(buttons)};
}

}  // namespace qek::capi
