#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "frontends/client/input/controls.hpp"
#include "frontends/client/quality.hpp"
#include "frontends/client/scene.hpp"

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
  bool hide_ghost = false;  // of their own best run
  KeyMap keys;
  std::map<std::string, std::string, std::less<>> binds;  // a console line for each key code

  // The radians to turn right and down, for these counts of the mouse.
  std::pair<double, double> turn_for(double right, double down) const {
    return {right * sensitivity, (invert_mouse ? -down : down) * sensitivity};
  }

  bool operator==(const Settings&) const = default;
};

// Changes one setting, by a line such as "fov 90" or "key jump KeyQ". False, with no change, if the
// line makes no sense.
bool apply_setting(Settings& settings, std::string_view line);

// The lines that rebuild these settings.
std::string encode_settings(const Settings& settings);

// A line that makes no sense is skipped, so a damaged setting costs no other.
Settings decode_settings(std::string_view text);

}  // namespace qek::client
