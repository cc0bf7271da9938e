#include "frontends/client/input/controls.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace qek::client {
namespace {

constexpr size_t kMaxKeyCodeBytes = 24;

size_t slot_of(Action action) { return static_cast<size_t>(action); }

bool applies(When when, bool editing) {
  return when == When::always || (when == When::editing) == editing;
}

// Whether two actions are ever on offer at once.
bool overlap(size_t slot, size_t other) {
  const When a = kActions[slot].when;
  const When b = kActions[other].when;
  return a == b || a == When::always || b == When::always;
}

// The right Shift stands in for the left one, unless it has a job of its own.
std::string_view stood_in_for(const KeyMap::Keys& keys, std::string_view key) {
  const bool is_spare =
      key == "ShiftRight" && std::find(keys.begin(), keys.end(), key) == keys.end();
  return is_spare ? "ShiftLeft" : key;
}

// Escape frees the mouse, and Ctrl or Meta beside W would close the tab.
bool can_be_a_control(std::string_view key) {
  const auto is_alphanumeric = [](unsigned char c) { return std::isalnum(c) != 0; };
  return !key.empty() && key.size() <= kMaxKeyCodeBytes &&
         std::all_of(key.begin(), key.end(), is_alphanumeric) && key != "Escape" &&
         !key.starts_with("Control") && !key.starts_with("Meta");
}

}  // namespace

std::optional<Action> find_action(std::string_view name) {
  for (const ActionInfo& info : kActions) {
    if (info.name == name) return info.action;
  }
  return std::nullopt;
}

void list_held_actions(uint16_t buttons, std::vector<std::string_view>& names) {
  names.clear();
  for (const ActionInfo& info : kActions) {
    if ((buttons & info.button) != 0 && applies(info.when, (buttons & button::kEditing) != 0)) {
      names.push_back(info.name);
    }
  }
}

KeyMap::KeyMap() {
  for (const ActionInfo& info : kActions) keys_[slot_of(info.action)] = info.standard_key;
}

std::optional<KeyMap> KeyMap::from(Keys keys) {
  for (size_t slot = 0; slot < keys.size(); ++slot) {
    if (!can_be_a_control(keys[slot])) return std::nullopt;
    for (size_t other = 0; other < slot; ++other) {
      if (keys[other] == keys[slot] && overlap(other, slot)) return std::nullopt;
    }
  }
  KeyMap map;
  map.keys_ = std::move(keys);
  return map;
}

const std::string& KeyMap::key(Action action) const { return keys_[slot_of(action)]; }

std::optional<Action> KeyMap::action(std::string_view key, bool editing) const {
  key = stood_in_for(keys_, key);
  for (const ActionInfo& info : kActions) {
    if (keys_[slot_of(info.action)] == key && applies(info.when, editing)) return info.action;
  }
  return std::nullopt;
}

bool KeyMap::rebind(Action action, std::string_view key) {
  const size_t slot = slot_of(action);
  Keys keys = keys_;
  for (size_t other = 0; other < keys.size(); ++other) {
    if (keys[other] == key && overlap(other, slot)) keys[other] = keys_[slot];
  }
  keys[slot] = key;
  std::optional<KeyMap> changed = from(std::move(keys));
  if (changed) *this = std::move(*changed);
  return changed.has_value();
}

void Controls::press(Action action) {
  held_[slot_of(action)] = true;
  tapped_[slot_of(action)] = true;
}

void Controls::release(const KeyMap& keys, std::string_view key) {
  key = stood_in_for(keys.keys(), key);
  for (const ActionInfo& info : kActions) {
    if (keys.key(info.action) == key) held_[slot_of(info.action)] = false;
  }
}

void Controls::release_all() {
  held_.reset();
  tapped_.reset();
}

bool Controls::holds(Action action) const { return held_[slot_of(action)]; }

uint16_t Controls::take_buttons(bool editing) {
  const Actions active = held_ | tapped_;
  tapped_.reset();
  uint16_t buttons = editing ? button::kEditing : 0;
  for (const ActionInfo& info : kActions) {
    if (active[slot_of(info.action)] && applies(info.when, editing)) buttons |= info.button;
  }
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
