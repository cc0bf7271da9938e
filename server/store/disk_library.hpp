#pragma once

#include <memory>
#include <string>

#include "server/library/log_line.hpp"
#include "server/library/map_library.hpp"
#include "server/store/disk_backend.hpp"

namespace qek::store {

struct DiskLibraryOptions {
  Path folder;
  std::string map;  // empty to resume the main room's last
  LogLine log;
  uint64_t history_bytes = kDefaultHistoryBytes;
};

// It works on a thread of its own. Destroying it finishes every request and saves everything.
struct DiskLibrary {
  // Does the same as destroying it, but tells if a map was lost.
  Result<> close();

  std::unique_ptr<DiskBackend> backend;
  std::unique_ptr<library::MapLibrary> library;
  library::OpenedMap main_map;
};

// Locks the folder, which it makes if need be, and recovers the map to start on. A folder that
// cannot be written is no error: the library then refuses each edit with the reason.
Result<DiskLibrary> open_disk_library(const DiskLibraryOptions& options);

}  // namespace qek::store
