#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontends/client/client.hpp"
#include "frontends/client/editor/editor.hpp"
#include "frontends/client/settings.hpp"

// Runs console lines: the client's commands here, and the rest by asking the host.
namespace qek::client {

inline constexpr size_t kMaxConsoleLineBytes = 2000;

// What commands act on.
struct ConsoleTarget {
  Client& client;
  Settings& settings;
  Editor& editor;
  bool is_offline = false;
};

struct OfferedFile {
  std::string name;
  Bytes content;
};

// The host's answers come later, as the client's notices.
struct ConsoleOutput {
  bool clears = false;  // the log, before these lines
  std::vector<wire::Notice> lines;
  std::vector<OfferedFile> files;
  bool exports_stl = false;  // which takes too long for a frame, and so is left to the caller
};

// A line of commands. The code of a bound key counts as a command, and runs that bind.
ConsoleOutput run_console_line(std::string_view line, const ConsoleTarget& target);

}  // namespace qek::client
