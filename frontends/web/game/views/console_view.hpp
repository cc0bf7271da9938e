#pragma once

#include "frontends/client/console/line_history.hpp"
#include "frontends/web/bridge/messages.hpp"

// The console in the page. The other half is page/hud/console.js.
namespace qek::web::message {

struct ConsoleClear {
  static constexpr const char* kTopic = "console_clear";
  void json_fields(auto /*field*/) const {}
};

struct ConsoleEcho {
  static constexpr const char* kTopic = "console_echo";
  std::string_view line;
  void json_fields(auto field) const { field("line", line); }
};

struct ConsoleRecalled {
  static constexpr const char* kTopic = "console_recalled";
  std::string_view line;
  void json_fields(auto field) const { field("line", line); }
};

struct ConsoleCompleted {
  static constexpr const char* kTopic = "console_completed";
  std::string_view line;
  std::span<const std::string> choices;

  void json_fields(auto field) const {
    field("line", line);
    field("choices", choices);
  }
};

// For the page to have exported as STL.
struct ExportedWorld {
  static constexpr const char* kTopic = "export_stl";
  ByteView cmap;
  void json_fields(auto field) const { field("cmap", cmap); }
};

// A file for the user to save.
struct Download {
  static constexpr const char* kTopic = "download";
  std::string_view name;
  ByteView content;

  void json_fields(auto field) const {
    field("name", name);
    field("content", content);
  }
};

}  // namespace qek::web::message

namespace qek::web::game {

struct App;

struct ConsoleView {
  client::LineHistory typed_lines;
  bool has_offered_report = false;
};

// Runs a line that was not typed, and so is neither echoed nor kept in the history.
void console_run(App& app, const std::string& line);
void console_submit(App& app, const std::string& line);
void console_recall(App& app, const std::string& showing, bool older);
void console_complete(App& app, const std::string& line);

// Says whether the key has a bind.
bool run_bind(App& app, const std::string& key);

// Tells the player, once, when the client has kept a report of an unexplained correction.
void offer_desync_report(App& app);

}  // namespace qek::web::game
