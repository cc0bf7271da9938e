#include "frontends/client/settings.hpp"

#include <algorithm>

#include "schemas/console_commands.hpp"
#include "schemas/speech.hpp"

namespace qek::client {
namespace {

// Removes what stands before the first separator, and returns it.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), first.size() + 1));
  return first;
}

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

// An action that is newer than the stored settings takes no key that the player has a use for.
void give_spare_keys(KeyMap::Keys& keys, const Settings& settings) {
  const auto is_taken = [&](const std::string& wanted) {
    return settings.binds.contains(wanted) || std::count(keys.begin(), keys.end(), wanted) > 0;
  };
  for (const ActionInfo& info : kActions) {
    std::string& key = keys[static_cast<size_t>(info.action)];
    if (key.empty() && !is_taken(std::string(info.standard_key))) key = info.standard_key;
  }
  constexpr std::string_view kSpareLetters = "VMJYUIOP";
  for (std::string& key : keys) {
    for (size_t spare = 0; key.empty(); ++spare) {
      const std::string wanted = spare < kSpareLetters.size()
                                     ? concat("Key", kSpareLetters[spare])
                                     : concat("Numpad", spare - kSpareLetters.size());
      if (!is_taken(wanted)) key = wanted;
    }
  }
}

}  // namespace

bool apply_setting(Settings& settings, std::string_view line) {
  if (set_numbers(settings, line)) return true;
  const std::string_view name = take_until(line, ' ');
  if (name == "invert_mouse") return set_switch(settings.invert_mouse, line);
  if (name == "netgraph") return set_switch(settings.netgraph, line);
  if (name == "hide_racers") return set_switch(settings.hide_racers, line);
  if (name == "hide_ghost") return set_switch(settings.hide_ghost, line);
  if (name == "quality") return set_quality(settings.quality, line);
  if (name == "name") {
    settings.name = fitted(line, kMaxNameCharacters);
    return true;
  }
  const std::string_view subject = take_until(line, ' ');
  if (name == "key") {
    const std::optional<Action> action = find_action(subject);
    return action && settings.keys.rebind(*action, line);
  }
  if (name != "bind" || subject.empty() || line.empty()) return false;
  settings.binds[std::string(subject)] = line;
  return true;
}

std::string encode_settings(const Settings& settings) {
  std::string text;
  const auto add_line = [&](std::string_view name, const auto&... values) {
    std::string line = concat(name, concat(' ', values)...);
    std::replace(line.begin(), line.end(), '\n', ' ');
    text += line + '\n';
  };
  add_line("name", settings.name);
  add_line("fov", settings.fov_degrees);
  add_line("sensitivity", settings.sensitivity);
  add_line("volume", settings.volume);
  add_line("quality", kQualityNames[static_cast<size_t>(settings.quality)]);
  if (settings.sky) add_line("skybox", settings.sky->r, settings.sky->g, settings.sky->b);
  add_line("invert_mouse", settings.invert_mouse ? 1 : 0);
  add_line("netgraph", settings.netgraph ? 1 : 0);
  add_line("hide_racers", settings.hide_racers ? 1 : 0);
  add_line("hide_ghost", settings.hide_ghost ? 1 : 0);
  for (const ActionInfo& info : kActions) {
    add_line("key", info.name, settings.keys.key(info.action));
  }
  for (const auto& [key, command] : settings.binds) add_line("bind", key, command);
  return text;
}

Settings decode_settings(std::string_view text) {
  Settings settings;
  // Keys are set all together, since a valid set of them may clash while it is half in place.
  KeyMap::Keys keys = settings.keys.keys();
  // Release 1 stored none for these.
  keys[static_cast<size_t>(Action::restart)].clear();
  std::fill(keys.begin() + static_cast<int>(Action::save_position), keys.end(), "");
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    apply_setting(settings, line);
    std::string_view words = line;
    if (take_until(words, ' ') != "key") continue;
    const std::optional<Action> action = find_action(take_until(words, ' '));
    if (action) keys[static_cast<size_t>(*action)] = words;
  }
  give_spare_keys(keys, settings);
  settings.keys = KeyMap::from(std::move(keys)).value_or(settings.keys);
  return settings;
}

}  // namespace qek::client
