#include "frontends/client/input/controls.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace qek::client {

void Controls::press(std::string_view key, Action action) {
  release(key);
  held_.push_back({std::string(key), action});
  tap(action);
}

std::optional<Action> Controls::release(std::string_view key) {
  for (HeldKey& held : held_) {
    if (held.key != key) continue;
    const Action action = held.action;
    held = held_.back();
    held_.pop_back();
    return holds(action) ? std::nullopt : std::optional(action);
  }
  return std::nullopt;
}

void Controls::release_all() {
  held_.clear();
  tapped_.reset();
  move_stick = look_stick = Tilt(0);
}

bool Controls::holds(Action action) const {
  return std::any_of(held_.begin(), held_.end(),
                     [&](const HeldKey& held) { return held.action == action; });
}

uint16_t Controls::take_buttons(bool editing, const StickResponse& response) {
  for (const HeldKey& held : held_) tap(held.action);
  uint16_t buttons = direction_buttons(move_stick, response) | (editing ? button::kEditing : 0);
  for (const ActionInfo& info : kActions) {
    if (tapped_[index_of(info.action)] && info.applies(editing)) buttons |= info.button;
  }
  tapped_.reset();
  return buttons;
}

void Controls::turn(double right_radians, double down_radians) {
  if (!std::isfinite(right_radians) || !std::isfinite(down_radians)) return;
  constexpr double kStraightUp = std::numbers::pi / 2;
  yaw_radians_ -= right_radians;
  pitch_radians_ = std::clamp(pitch_radians_ - down_radians, -kStraightUp, kStraightUp);
}

void Controls::face(Aim aim) {
  yaw_radians_ = to_radians(aim.yaw);
  pitch_radians_ = to_radians(aim.pitch);
}

Aim Controls::aim() const { return aim_from_radians(yaw_radians_, pitch_radians_); }

}  // namespace qek::client
