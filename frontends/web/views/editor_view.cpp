#include "frontends/web/views/editor_view.hpp"

#include <cmath>

#include "frontends/client/editor/access.hpp"
#include "frontends/render/palette.hpp"
#include "frontends/web/bridge/bridge.hpp"
#include "frontends/web/page.hpp"
#include "frontends/web/views/people.hpp"
#include "schemas/map_name.hpp"

namespace qek::web {
namespace {

StateTopic strip_topic{"editor_strip"};
StateTopic focus_topic{"editor_focus"};
StateTopic upload_topic{"upload_percent"};

// The aim is the latest, so that a click lands where the mouse is even between slow frames.
client::EditorView editor_view() {
  const Page& shown = page();
  return {shown.client.map(), shown.client.replica().workbench(), shown.scene.camera.eye,
          shown.controls.aim()};
}

void send_edits() {
  for (const EditRequest& request : page().editor.take_requests()) page().client.edit(request);
  std::string message = page().editor.take_message();
  if (!message.empty()) show_notice({.text = std::move(message)});
}

void write_strip(Json& json, const client::Editor& editor) {
  json.field("grid", editor.grid());
  json.field("material", editor.material());
  json.key("hints").array([&] {
    for (const client::KeyHint& hint : client::key_hints(editor.mode())) {
      json.object([&] {
        json.field("keys", hint.keys);
        json.field("label", hint.label);
      });
    }
  });
}

void write_focus(Json& json, const client::Mark& mark) {
  // In the order of client::MarkKind.
  constexpr std::array kKindNames{"cursor",    "build",  "carve", "paint",
                                  "selection", "corner", "paste"};
  json.field("kind", kKindNames[static_cast<size_t>(mark.kind)]);
  json.key("size").array([&] {
    for (int axis = 0; axis < 3; ++axis) json.value(std::lround(mark.max[axis] - mark.min[axis]));
  });
}

}  // namespace

void toggle_editor() {
  const Result<> toggled = client::toggle_editor(page().editor, page().client);
  if (!toggled) show_notice({wire::NoticeKind::error, kNobody, toggled.error()});
}

bool press_in_editor(std::string_view key) {
  const bool is_used = is_in_arena(page().client) && page().editor.press(key, editor_view());
  send_edits();
  return is_used;
}

void release_in_editor(std::string_view key) {
  page().editor.release(key, editor_view());
  send_edits();
}

void show_editor() {
  const client::Client& client = page().client;
  client::Editor& editor = page().editor;
  upload_topic.publish([&](Json& json) {
    json.value(client.upload().is_active() ? std::lround(client.upload().progress() * 100) : -1);
  });
  close_editor_if_forbidden(editor, client);
  if (!editor.is_open()) return;
  editor.follow(editor_view());
  editor.fill_overlay(client.map(), page().scene.overlay);
  strip_topic.publish([&](Json& json) { json.object([&] { write_strip(json, editor); }); });
  focus_topic.publish([&](Json& json) {
    json.object([&] {
      if (const std::optional<client::Mark> mark = editor.focus()) write_focus(json, *mark);
    });
  });
}

QEK_EXPORT void describe_palette() {
  emit("palette", [&](Json& json) {
    json.array([&] {
      for (const Material& material : kPalette) {
        json.object([&] {
          json.field("name", material.name);
          json.field("colour", css_colour(material.colour));
        });
      }
    });
  });
}

QEK_EXPORT void upload_map(Passed file_name, Passed content) {
  page().client.upload_map(map_name_for_file(read_text(file_name)), read_bytes(content));
}

}  // namespace qek::web
