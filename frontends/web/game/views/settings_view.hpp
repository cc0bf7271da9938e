#pragma once

#include "frontends/client/settings.hpp"
#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/scene/css_colour.hpp"

// The player's settings. The other half is page/menu/settings.js and page/remembered.js.
namespace qek::web::message {

struct Control {
  std::string_view action;
  std::string_view keys;  // between spaces

  void json_fields(auto field) const {
    field("action", action);
    field("keys", keys);
  }
};

template <>
struct Fields<client::SettingRange> {
  static void list(const client::SettingRange& range, auto field) {
    field("name", range.name);
    field("min", static_cast<float>(range.min));
    field("max", static_cast<float>(range.max));
  }
};

struct Settings {
  static constexpr const char* kTopic = "settings";
  client::Settings values;
  bool is_changed = false;     // or else just loaded, with no need to save them
  size_t max_name_length = 0;  // in characters
  size_t max_chat_length = 0;
  std::array<float, 2> fov_range{};
  std::array<Control, client::kActions.size()> controls;

  // Those that change_setting takes have its names for them.
  void json_fields(auto field) const {
    field("encoded", client::encode_settings(values));
    field("isChanged", is_changed);
    field("name", values.name);
    field("maxNameLength", max_name_length);
    field("maxChatLength", max_chat_length);
    field("fov", values.fov_degrees);
    field("fovRange", fov_range);
    field("sensitivity", values.sensitivity);
    field("volume", values.volume);
    field("quality", client::kQualityNames[static_cast<size_t>(values.quality)]);
    field("sky", css_colour(values.sky.value_or(render::kDefaultSky)));
    field("invert_mouse", values.invert_mouse);
    field("netgraph", values.netgraph);
    field("hide_racers", values.hide_racers);
    field("hide_ghost", values.hide_ghost);
    field("touch_speed", values.touch_speed);
    field("left_handed", values.left_handed);
    field("rumble", values.rumble);
    field("stick_speed", values.sticks.yaw_degrees_per_second);
    field("stick_curve", values.sticks.exponent);
    field("dead_zone", values.sticks.dead_zone);
    field("deviceRanges", client::kDeviceRanges);
    field("controls", controls);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

// What the browser remembers of the player.
void load_settings(App& app, const std::string& saved, const std::string& token);

// Takes a line of client::apply_setting, and says whether it made sense.
bool change_setting(App& app, const std::string& line);
void reset_view_settings(App& app);
// See KeyMap::rebind.
bool rebind(App& app, const std::string& action, const std::string& old_key,
            const std::string& key);
void reset_keys(App& app);
void reduce_motion(App& app, bool reduces);

// For a script that has just been fetched, and for hints when the player takes up another device.
void repeat_settings(App& app);

// Tells the page, if anything has changed them since it last heard.
void show_changed_settings(App& app);

}  // namespace qek::web::game
