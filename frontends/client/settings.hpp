#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "frontends/client/input/key_map.hpp"
#include "frontends/client/input/sticks.hpp"
#include "frontends/client/quality.hpp"
#include "frontends/client/scene/scene.hpp"

namespace qek::client {

// What the player has chosen. The page remembers every change, whoever makes it.
struct Settings {
  std::string name;                        // empty until the player picks one
  float fov_degrees = kDefaultFovDegrees;  // vertical
  float sensitivity = 0.002F;              // radians for each count of the mouse
  float volume = 0.6F;                     // from 0 to 1
  std::optional<Vec3> sky;                 // the renderer's own, unless set
  Quality quality = Quality::automatic;
  bool invert_mouse = false;
  bool netgraph = false;
  bool hide_racers = false;
  bool hide_ghost = false;     // of their own best run
  float touch_speed = 0.007F;  // radians for each CSS pixel of a drag
  bool left_handed = false;    // mirrors the touch controls
  bool rumble = true;
  StickResponse sticks;
  KeyMap keys;
  std::map<std::string, std::string, std::less<>> binds;  // a console line for each key code
  // Stored lines that made no sense here. They may to a newer Qek, so they are stored again.
  std::string unread_lines;

  // The radians to turn right and down, for a movement that is worth this many for each unit.
  std::pair<double, double> turn_for(double right, double down, double radians_each) const {
    return {right * radians_each, (invert_mouse ? -down : down) * radians_each};
  }

  bool operator==(const Settings&) const = default;
};

// A setting of a touch screen or a gamepad. The console's table has the other numbers' ranges.
struct SettingRange {
  std::string_view name;
  double min = 0;
  double max = 0;
};
inline constexpr std::array kDeviceRanges{
    SettingRange{"touch_speed", 0.001, 0.02}, SettingRange{"stick_speed", 60, 720},
    SettingRange{"stick_curve", 1, 3}, SettingRange{"dead_zone", 0, 0.5}};

// Changes one setting, by a line such as "fov 90". False, with no change, if the line makes no
// sense.
bool apply_setting(Settings& settings, std::string_view line);

// The lines that rebuild these settings. A default has none, so that a later release can improve
// it.
std::string encode_settings(const Settings& settings);

// A line that makes no sense is skipped, so a damaged setting costs no other.
Settings decode_settings(std::string_view text);

}  // namespace qek::client
