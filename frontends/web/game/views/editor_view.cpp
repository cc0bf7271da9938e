#include "frontends/web/game/views/editor_view.hpp"

#include <cmath>

#include "frontends/client/editor/access.hpp"
#include "frontends/web/game/app.hpp"
#include "frontends/web/game/views/notices.hpp"
#include "schemas/map_name.hpp"

namespace qek::web::game {
namespace {

// The aim is the latest, so that a click lands where the mouse is even between slow frames.
client::EditorContext seen_by_editor(const App& app) {
  return {app.client.map(), app.client.replica().workbench(), app.scene.camera.eye,
          app.controls.aim()};
}

void send_edits(App& app) {
  for (const EditRequest& request : app.editor.take_requests()) app.client.edit(request);
  std::string text = app.editor.take_message();
  if (!text.empty()) show_notice(app, {.text = std::move(text)});
}

message::EditorFocus focus_of(const client::Editor& editor) {
  const std::optional<client::Mark> mark = editor.focus();
  if (!mark) return {};
  const Vec3 size = mark->max - mark->min;
  return {mark->kind,
          {std::lround(size.x), std::lround(size.y), std::lround(size.z)},
          mark->kind == client::MarkKind::zone ? name_of(editor.chosen_zone()->kind) : ""};
}

message::Upload progress_of(const client::MapUpload& upload) {
  if (!upload.is_active()) return {};
  return {std::lround(upload.progress() * 100)};
}

}  // namespace

void toggle_editor(App& app) {
  const Result<> toggled = client::toggle_editor(app.editor, app.client);
  const std::string& revoked = app.people_view.revoked;
  if (!toggled) show_error(app, revoked.empty() ? toggled.error() : revoked);
}

void press_in_editor(App& app, client::Action action) {
  if (app.is_in_arena()) app.editor.press(action, seen_by_editor(app));
  send_edits(app);
}

void release_in_editor(App& app, client::Action action) {
  app.editor.release(action, seen_by_editor(app));
  send_edits(app);
}

void show_editor(App& app) {
  app.editor_view.upload.publish(progress_of(app.client.upload()));
  close_editor_if_forbidden(app.editor, app.client);
  if (!app.editor.is_open()) return;
  app.editor.follow(seen_by_editor(app));
  app.editor.fill_overlay(app.client.map(), app.scene.overlay);
  show_jump_arcs(app);
  app.editor_view.strip.publish({app.editor.grid(), app.editor.material(), app.editor.mode()});
  app.editor_view.focus.publish(focus_of(app.editor));
}

void start_editor_views(App& app) {
  app.editor_view.strip = {};
  app.editor_view.focus = {};
  app.tryout.arcs = {};
  message::Palette palette;
  for (size_t i = 0; i < render::kPalette.size(); ++i) palette.materials[i] = {render::kPalette[i]};
  emit(palette);
}

void upload_map(App& app, const std::string& file_name, PassedBytes content) {
  app.client.upload_map(map_name_for_file(file_name), content.read());
}

}  // namespace qek::web::game
