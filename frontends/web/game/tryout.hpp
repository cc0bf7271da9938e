#pragma once

#include "frontends/client/editor/jump_preview.hpp"
#include "frontends/web/bridge/messages.hpp"

// What the editor offers for trying a map's jumps.
namespace qek::web::message {

struct JumpArcs {
  static constexpr const char* kTopic = "jump_arcs";
  std::string_view summary;
  bool follows_crosshair = false;

  void json_fields(auto field) const {
    field("summary", summary);
    field("followsCrosshair", follows_crosshair);
  }
};

// Its key was pressed.
struct CheckCourse {
  static constexpr const char* kTopic = "check_course";
  void json_fields(auto /*field*/) const {}
};

struct ExportedMap {
  static constexpr const char* kTopic = "exported_map";
  std::string_view name;
  ByteView file;

  void json_fields(auto field) const {
    field("name", name);
    field("file", file);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

struct Tryout {
  client::JumpPreview preview;
  StateTopic<message::JumpArcs> arcs;
  std::optional<Savepoint> editor_place;  // to go back to
};

// From the editor, plays from the spot under the crosshair. From there, goes back to the editor.
void try_here(App& app);

// Call once a frame while the editor is open.
void show_jump_arcs(App& app);

// Emits the map as a .qekmap, for a link or the solver. False if there is none.
bool export_map(App& app);

}  // namespace qek::web::game
