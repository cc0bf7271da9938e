#pragma once

#include "frontends/web/bridge/calls.hpp"
#include "frontends/web/bridge/messages.hpp"

// The runs in the open recording. The other half is page/viewer/runs.js.
namespace qek::web::message {

struct RecordedRun {
  static constexpr const char* kTopic = "run";
  std::string_view player;
  uint32_t milliseconds = 0;
  std::string_view map_name;
  uint32_t start_tick = 0;
  ByteView map;  // a .qekmap
  ByteView run;

  void json_fields(auto field) const {
    field("player", player);
    field("milliseconds", milliseconds);
    field("mapName", map_name);
    field("startTick", start_tick);
    field("map", map);
    field("run", run);
  }
};

struct ViewerGhost {
  static constexpr const char* kTopic = "ghost";
  std::string_view player;
  std::string colour;
  uint32_t milliseconds = 0;
  std::span<const uint32_t> splits;

  void json_fields(auto field) const {
    field("player", player);
    field("colour", colour);
    field("milliseconds", milliseconds);
    field("splits", splits);
  }
};

}  // namespace qek::web::message

namespace qek::web::viewer {

struct App;

// See Viewer::lone_run.
bool is_lone_run(App& app);

// Emits the clean run that is showing, or the nearest. False if the player has none.
bool describe_run(App& app);

// Plays the best run of another recording beside this one, if it finishes this course in the same
// time. A refusal is emitted.
bool compare_with(App& app, const std::string& name, PassedBytes file);

}  // namespace qek::web::viewer
