#include "frontends/web/views/settings_view.hpp"

#include "frontends/render/palette.hpp"
#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/page.hpp"
#include "frontends/web/views/people.hpp"
#include "schemas/console_commands.hpp"

namespace qek::web {
namespace {

client::Settings shown_settings;

void write_controls(Json& json, const client::KeyMap& keys) {
  for (const client::ActionInfo& info : client::kActions) {
    json.object([&] {
      json.field("action", info.name);
      json.field("label", info.label);
      json.field("key", keys.key(info.action));
    });
  }
}

}  // namespace

void show_settings() {
  const client::Settings& settings = shown_settings = page().settings;
  const console::Argument& fov = console::find_command("fov")->arguments.front();
  emit("settings", [&](Json& json) {
    json.object([&] {
      json.field("name", settings.name);
      json.field("maxNameLength", wire::kMaxNameBytes);
      json.field("fov", settings.fov_degrees);
      json.key("fovRange").object([&] {
        json.field("min", fov.min);
        json.field("max", fov.max);
      });
      json.field("sensitivity", settings.sensitivity);
      json.field("volume", settings.volume);
      json.field("sky", css_colour(settings.sky.value_or(kDefaultSky)));
      json.field("invert_mouse", settings.invert_mouse);
      json.field("netgraph", settings.netgraph);
      json.key("controls").array([&] { write_controls(json, settings.keys); });
    });
  });
}

void notice_changed_settings() {
  if (page().settings == shown_settings) return;
  show_settings();
  emit_text("save_settings", client::encode_settings(page().settings));
}

// Takes a line of client::apply_setting, and says whether it made sense.
QEK_EXPORT bool change_setting(Passed line) {
  client::Settings& settings = page().settings;
  const std::string old_name = settings.name;
  const bool applied = client::apply_setting(settings, read_text(line));
  if (settings.name != old_name && !settings.name.empty()) {
    page().client.run_on_host("name " + settings.name);
  }
  notice_changed_settings();
  return applied;
}

QEK_EXPORT void reset_view_settings() {
  client::Settings& settings = page().settings;
  settings = {.name = settings.name, .keys = settings.keys, .binds = settings.binds};
}

QEK_EXPORT void reset_keys() { page().settings.keys = {}; }

}  // namespace qek::web
