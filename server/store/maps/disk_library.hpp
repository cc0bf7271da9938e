#pragma once

#include <memory>
#include <string>

#include "server/library/log_line.hpp"
#include "server/library/map_library.hpp"
#include "server/store/maps/disk_backend.hpp"

namespace qek::store {

struct DiskLibraryOptions {
  Path folder;
  std::string map;  // empty to resume the main room's last
  LogLine log;
  uint64_t history_bytes = kDefaultHistoryBytes;
};

inline constexpr size_t kMaxRoomMaps = 20;
inline constexpr uint64_t kRoomHistoryBytes = 32 << 20;

struct RoomLibraryOptions {
  std::string room;
  std::string map;  // empty to resume the room's last
  LogLine log;
  RoomsDisk& disk;  // must outlast the library
};

// It works on a thread of its own. Destroying it finishes every request and saves everything.
struct DiskLibrary {
  // Does the same as destroying it, but tells if a map was lost.
  Result<> close();

  std::unique_ptr<DiskBackend> backend;
  std::unique_ptr<library::MapLibrary> library;
  library::OpenedMap first_map;
};

// Locks the folder, which it makes if need be, and recovers the map to start on. A folder that
// cannot be written is no error: the library then refuses each edit with the reason.
Result<DiskLibrary> open_disk_library(const DiskLibraryOptions& options);

// The same for another room, whose originals are the main library's maps and then the shipped ones.
// It waits for the disk, so call it on the room's own thread.
Result<DiskLibrary> open_room_library(const RoomLibraryOptions& options);

}  // namespace qek::store
