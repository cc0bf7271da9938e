#pragma once

#include "replay/source.hpp"
#include "server/store/files/files.hpp"

namespace qek::store {

inline constexpr std::string_view kHistoryFolder = "history";

// One room's edit logs, for reading while the library writes them. Each is named by its path in a
// maps folder, wherever it is kept.
class LogFiles {
 public:
  // Stays with a log when that is set aside.
  using Id = uint64_t;
  struct Opened {
    Id id = 0;
    replay::Source source;  // it gives what is appended later, too
  };

  virtual ~LogFiles() = default;
  // Nothing if there is no such log.
  virtual Result<std::optional<Id>> find(const Path& path) = 0;
  virtual Result<Opened> open(const Path& path) = 0;
  // The names in the history folder.
  virtual Result<std::vector<std::string>> set_aside() = 0;
};

std::unique_ptr<LogFiles> logs_in_folder(Path folder);

}  // namespace qek::store
