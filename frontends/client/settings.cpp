#include "frontends/client/settings.hpp"

#include <algorithm>

#include "frontends/client/take_until.hpp"
#include "schemas/console_commands.hpp"
#include "schemas/speech.hpp"

namespace qek::client {
namespace {

struct SwitchSetting {
  const char* name;
  bool Settings::*value;
};

constexpr SwitchSetting kSwitchSettings[] = {
    {"invert_mouse", &Settings::invert_mouse}, {"netgraph", &Settings::netgraph},
    {"hide_racers", &Settings::hide_racers},   {"hide_ghost", &Settings::hide_ghost},
    {"left_handed", &Settings::left_handed},   {"rumble", &Settings::rumble},
};

bool set_switch(bool& setting, std::string_view text) {
  if (text != "0" && text != "1") return false;
  setting = text == "1";
  return true;
}

bool set_quality(Quality& setting, std::string_view name) {
  const auto* found = std::find(kQualityNames.begin(), kQualityNames.end(), name);
  if (found == kQualityNames.end()) return false;
  setting = static_cast<Quality>(found - kQualityNames.begin());
  return true;
}

// In the order of kDeviceRanges.
auto device_numbers(auto& settings) {
  return std::array{&settings.touch_speed, &settings.sticks.yaw_degrees_per_second,
                    &settings.sticks.exponent, &settings.sticks.dead_zone};
}

bool set_within(float& setting, std::string_view text, const SettingRange& range) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number < range.min || *number > range.max) return false;
  setting = static_cast<float>(*number);
  return true;
}

// These are console commands too, and the console's table holds their ranges.
bool set_numbers(Settings& settings, std::string_view line) {
  const Result<console::Invocation> parsed = console::parse(line);
  if (!parsed || parsed->numbers.empty()) return false;
  const std::vector<float>& numbers = parsed->numbers;
  switch (parsed->command->verb) {
    case console::Verb::fov: settings.fov_degrees = numbers[0]; return true;
    case console::Verb::sensitivity: settings.sensitivity = numbers[0]; return true;
    case console::Verb::volume: settings.volume = numbers[0]; return true;
    case console::Verb::skybox: settings.sky = {numbers[0], numbers[1], numbers[2]}; return true;
    default: return false;
  }
}

// An action that is newer than the stored settings takes no key that the player has a use for. A
// control then gets a spare key in place of its first, and an editor's tool goes without.
void add_standard_keys(Settings& settings, const ActionInfo& info) {
  KeyMap& keys = settings.keys;
  std::string_view standard = info.standard_keys;
  if (!is_editor_tool(info.action)) {
    constexpr std::string_view kSpareLetters = "VMJYUIOP";
    std::string key(take_until(standard, ' '));
    size_t spare = info.applies(/*editing=*/true) ? kSpareLetters.size() : 0;  // tools have those
    for (; settings.binds.contains(key) || !keys.add(info.action, key); ++spare) {
      key = spare < kSpareLetters.size() ? concat("Key", kSpareLetters[spare])
                                         : concat("Numpad", spare - kSpareLetters.size());
    }
  }
  keys.add_all(info.action, standard);
}

}  // namespace

bool apply_setting(Settings& settings, std::string_view line) {
  if (set_numbers(settings, line)) return true;
  const std::string_view name = take_until(line, ' ');
  for (const SwitchSetting& setting : kSwitchSettings) {
    if (name == setting.name) return set_switch(settings.*setting.value, line);
  }
  for (size_t index = 0; index < kDeviceRanges.size(); ++index) {
    const SettingRange& range = kDeviceRanges[index];
    if (name == range.name) return set_within(*device_numbers(settings)[index], line, range);
  }
  if (name == "quality") return set_quality(settings.quality, line);
  if (name == "name") {
    settings.name = fitted(line, kMaxNameCharacters);
    return true;
  }
  const std::string_view subject = take_until(line, ' ');
  if (name != "bind" || subject.empty() || line.empty()) return false;
  settings.binds[std::string(subject)] = line;
  return true;
}

std::string encode_settings(const Settings& settings) {
  const Settings standard;
  std::string text = settings.unread_lines;  // first, since a later line overrides an earlier
  const auto add_line = [&](std::string_view name, const auto&... values) {
    std::string line = concat(name, concat(' ', values)...);
    std::replace(line.begin(), line.end(), '\n', ' ');
    text += line + '\n';
  };
  const auto add_number = [&](std::string_view name, float value, float standard_value) {
    if (value != standard_value) add_line(name, value);
  };
  if (!settings.name.empty()) add_line("name", settings.name);
  add_number("fov", settings.fov_degrees, standard.fov_degrees);
  add_number("sensitivity", settings.sensitivity, standard.sensitivity);
  add_number("volume", settings.volume, standard.volume);
  if (settings.quality != standard.quality) {
    add_line("quality", kQualityNames[static_cast<size_t>(settings.quality)]);
  }
  if (settings.sky) add_line("skybox", settings.sky->r, settings.sky->g, settings.sky->b);
  for (const auto& [name, value] : kSwitchSettings) {
    add_number(name, settings.*value ? 1 : 0, standard.*value ? 1 : 0);
  }
  for (size_t index = 0; index < kDeviceRanges.size(); ++index) {
    add_number(kDeviceRanges[index].name, *device_numbers(settings)[index],
               *device_numbers(standard)[index]);
  }
  for (const ActionInfo& info : kActions) {
    const std::string_view keys = settings.keys.keys(info.action);
    // With no line, add_standard_keys would move it off a key that is bound.
    const bool shares_a_bind = settings.binds.contains(keys.substr(0, keys.find(' ')));
    if (keys != info.standard_keys || shares_a_bind) add_line("keys", info.name, keys);
  }
  for (const auto& [key, command] : settings.binds) add_line("bind", key, command);
  return text;
}

Settings decode_settings(std::string_view text) {
  Settings settings{.keys = KeyMap::empty()};
  // The latest line for each action: "keys", or release 1's "key", which knew of no gamepad.
  struct Stored {
    std::string_view kind, keys;
  };
  std::array<Stored, kActions.size()> stored;
  while (!text.empty()) {
    const std::string_view whole = take_until(text, '\n');
    std::string_view line = whole;
    const std::string_view kind = take_until(line, ' ');
    const std::optional<Action> action = find_action(take_until(line, ' '));
    if (action && (kind == "keys" || kind == "key")) {
      stored[index_of(*action)] = {kind, line};
    } else if (!whole.empty() && !apply_setting(settings, whole)) {
      settings.unread_lines.append(whole) += '\n';
    }
  }
  for (const ActionInfo& info : kActions) {
    settings.keys.add_all(info.action, stored[index_of(info.action)].keys);
  }
  for (const ActionInfo& info : kActions) {
    if (stored[index_of(info.action)].kind == "keys") continue;
    if (settings.keys.keys(info.action).empty()) {
      add_standard_keys(settings, info);
    } else {
      std::string_view pad_buttons = info.standard_keys;
      take_until(pad_buttons, ' ');
      settings.keys.add_all(info.action, pad_buttons);
    }
  }
  return settings;
}

}  // namespace qek::client
