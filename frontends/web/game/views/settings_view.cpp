#include "frontends/web/game/views/settings_view.hpp"

#include "frontends/web/game/app.hpp"
#include "schemas/console_commands.hpp"
#include "schemas/speech.hpp"

namespace qek::web::game {
namespace {

void show_settings(App& app, bool is_changed) {
  const console::Argument& fov = console::find_command("fov")->arguments[0];
  message::Settings shown{.values = app.settings,
                          .is_changed = is_changed,
                          .max_name_length = kMaxNameCharacters,
                          .max_chat_length = kMaxChatCharacters,
                          .fov_range = {fov.min, fov.max}};
  for (size_t i = 0; i < client::kActions.size(); ++i) {
    const client::ActionInfo& info = client::kActions[i];
    shown.controls[i] = {info.name, app.settings.keys.keys(info.action)};
  }
  emit(shown);
  app.shown_settings = app.settings;
}

}  // namespace

void load_settings(App& app, const std::string& saved, const std::string& token) {
  app.settings = client::decode_settings(saved);
  app.token = token;
  show_settings(app, /*is_changed=*/false);
}

bool change_setting(App& app, const std::string& line) {
  const std::string old_name = app.settings.name;
  const bool applied = client::apply_setting(app.settings, line);
  if (app.settings.name != old_name && !app.settings.name.empty()) {
    app.client.run_on_host("name " + app.settings.name);
  }
  show_changed_settings(app);
  return applied;
}

void reset_view_settings(App& app) {
  client::Settings& settings = app.settings;
  settings = {.name = settings.name,
              .keys = settings.keys,
              .binds = settings.binds,
              .unread_lines = settings.unread_lines};
}

bool rebind(App& app, const std::string& action, const std::string& old_key,
            const std::string& key) {
  const std::optional<client::Action> found = client::find_action(action);
  const bool is_done = found && app.settings.keys.rebind(*found, old_key, key);
  show_changed_settings(app);
  return is_done;
}

void reset_keys(App& app) { app.settings.keys = {}; }

void reduce_motion(App& app, bool reduces) { app.overview.circles = !reduces; }

void repeat_settings(App& app) { show_settings(app, app.settings != app.shown_settings); }

void show_changed_settings(App& app) {
  if (app.settings != app.shown_settings) show_settings(app, /*is_changed=*/true);
}

}  // namespace qek::web::game
