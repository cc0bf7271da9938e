#pragma once

#include <vector>

#include "frontends/client/editor/keys.hpp"
#include "frontends/client/scene.hpp"
#include "frontends/web/bridge/calls.hpp"
#include "frontends/web/bridge/messages.hpp"
#include "frontends/web/scene/css_colour.hpp"

// The editor in the page. The other half is page/editor/editor.js.
namespace qek::web::message {

struct KeyHint {
  client::KeyHint hint;

  void json_fields(auto field) const {
    field("keys", hint.keys);
    field("label", hint.label);
  }
};

struct EditorStrip {
  static constexpr const char* kTopic = "editor_strip";
  int grid = 0;
  int material = 0;
  std::span<const KeyHint> hints;

  void json_fields(auto field) const {
    field("grid", grid);
    field("material", material);
    field("hints", hints);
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

  void json_fields(auto field) const {
    field("kind", kind);
    field("size", size);
  }
};

struct Swatch {
  Material material;

  void json_fields(auto field) const {
    field("name", material.name);
    field("colour", css_colour(material.colour));
  }
};

struct Palette {
  static constexpr const char* kTopic = "palette";
  std::array<Swatch, kPalette.size()> materials{};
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
  std::vector<message::KeyHint> hints;  // kept for its memory
};

void toggle_editor(App& app);

// Says whether the editor has a use for the key.
bool press_in_editor(App& app, std::string_view key);
void release_in_editor(App& app, std::string_view key);

// Adds the overlay to the frame's scene, and brings the strip up to date.
void show_editor(App& app);

// The page has fetched the strip. It is given the palette, and then hears everything afresh.
void start_editor_views(App& app);
void upload_map(App& app, const std::string& file_name, PassedBytes content);

}  // namespace qek::web::game
