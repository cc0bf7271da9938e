#pragma once

#include "frontends/client/editor/editor.hpp"
#include "frontends/client/scene/scene.hpp"
#include "frontends/web/bridge/calls.hpp"
#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/scene/css_colour.hpp"

// The editor in the page. The other half is page/editor/editor.js.
namespace qek::web::message {

constexpr auto names_of(Names<client::EditMode> /*enum*/) {
  return std::array{"pointing", "selecting", "selected", "pasting", "zone", "aimed_zone", "sign"};
}

struct EditorStrip {
  static constexpr const char* kTopic = "editor_strip";
  int grid = 0;
  int material = 0;
  client::EditMode mode{};

  void json_fields(auto field) const {
    field("grid", grid);
    field("material", material);
    field("mode", mode);
  }
};

constexpr auto names_of(Names<client::MarkKind> /*enum*/) {
  return std::array{"cursor", "build", "carve", "paint", "selection", "corner", "paste", "zone"};
}

// The box that the editor is working on, if any.
struct EditorFocus {
  static constexpr const char* kTopic = "editor_focus";
  std::optional<client::MarkKind> kind;
  std::array<long, 3> size{};
  std::string_view zone;  // the kind of the chosen one

  void json_fields(auto field) const {
    field("kind", kind);
    field("size", size);
    field("zone", zone);
  }
};

struct Swatch {
  render::Material material;

  void json_fields(auto field) const {
    field("name", material.name);
    field("colour", css_colour(material.colour));
  }
};

struct Palette {
  static constexpr const char* kTopic = "palette";
  std::array<Swatch, render::kPalette.size()> materials{};
  void json_fields(auto field) const { field("materials", materials); }
};

struct Upload {
  static constexpr const char* kTopic = "upload";
  std::optional<long> percent;  // while a map is on its way
  void json_fields(auto field) const { field("percent", percent); }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

struct EditorView {
  StateTopic<message::EditorStrip> strip;
  StateTopic<message::EditorFocus> focus;
  StateTopic<message::Upload> upload;
};

void toggle_editor(App& app);

void press_in_editor(App& app, client::Action action);
void release_in_editor(App& app, client::Action action);

// Adds the overlay to the frame's scene, and brings the strip up to date.
void show_editor(App& app);

// The page has fetched the strip. It is given the palette, and then hears everything afresh.
void start_editor_views(App& app);
void upload_map(App& app, const std::string& file_name, PassedBytes content);

}  // namespace qek::web::game
