#include "frontends/client/input/key_map.hpp"

#include <algorithm>

#include "frontends/client/take_until.hpp"

namespace qek::client {
namespace {

constexpr size_t kMaxKeyCodeBytes = 24;

// Whether two actions are ever on offer at once.
bool overlap(Action action, Action other) {
  const When a = info_of(action).when;
  const When b = info_of(other).when;
  return a == b || a == When::always || b == When::always;
}

// Escape and Start open the menu, and Ctrl or Meta beside W would close the tab.
bool can_be_a_control(std::string_view key) {
  const auto is_alphanumeric = [](unsigned char c) { return std::isalnum(c) != 0; };
  return !key.empty() && key.size() <= kMaxKeyCodeBytes &&
         std::all_of(key.begin(), key.end(), is_alphanumeric) && key != "Escape" &&
         key != "PadStart" && !key.starts_with("Control") && !key.starts_with("Meta");
}

}  // namespace

KeyMap::KeyMap() {
  for (const ActionInfo& info : kActions) keys_[index_of(info.action)] = info.standard_keys;
}

bool KeyMap::has(Action action, std::string_view key) const {
  for (std::string_view rest = keys(action); !rest.empty();) {
    if (take_until(rest, ' ') == key) return true;
  }
  return false;
}

std::optional<Action> KeyMap::action(std::string_view key, bool editing) const {
  for (const ActionInfo& info : kActions) {
    if (info.applies(editing) && (key == info.name || has(info.action, key))) return info.action;
  }
  // The right Shift stands in for the left one, unless it has a job of its own.
  return key == "ShiftRight" ? action("ShiftLeft", editing) : std::nullopt;
}

bool KeyMap::add(Action action, std::string_view key) {
  if (!can_be_a_control(key)) return false;
  for (const ActionInfo& other : kActions) {
    if (overlap(action, other.action) && has(other.action, key)) return false;
  }
  std::string& list = keys_[index_of(action)];
  if (!list.empty()) list += ' ';
  list += key;
  return true;
}

void KeyMap::add_all(Action action, std::string_view keys) {
  while (!keys.empty()) add(action, take_until(keys, ' '));
}

bool KeyMap::rebind(Action action, std::string_view old_key, std::string_view key) {
  if (!(old_key.empty() || has(action, old_key)) || !(key.empty() || can_be_a_control(key))) {
    return false;
  }
  KeyMap changed = empty();
  // The editor's tools come last, so it is they that give way.
  for (const ActionInfo& info : kActions) {
    for (std::string_view rest = keys(info.action); !rest.empty();) {
      std::string_view next = take_until(rest, ' ');
      if (info.action == action && next == old_key) {
        next = key;
      } else if (next == key && overlap(info.action, action)) {
        next = old_key;
      }
      const bool is_lost = !next.empty() && !changed.add(info.action, next);
      if (is_lost && !is_editor_tool(info.action)) return false;
    }
  }
  if (old_key.empty()) changed.add(action, key);
  *this = changed;
  return true;
}

}  // namespace qek::client
