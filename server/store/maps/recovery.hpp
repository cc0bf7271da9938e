#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/source.hpp"
#include "server/library/requests.hpp"
#include "server/store/files/files.hpp"
#include "sim/map.hpp"

// Works out what a saved map is, from whatever a crash, a bad disk or a person left of its files.
// Nothing here writes.
namespace qek::store {

// Sorted. A folder that is not there has none.
Result<library::MapNames> saved_map_names(const Path& folder);

struct MapPaths {
  MapPaths(const Path& folder, const std::string& map_name);

  std::string name;
  Path cmap;
  Path cfg;
  Path log;
};

struct MapStamps {
  std::optional<FileStamp> cmap;
  std::optional<FileStamp> cfg;
  std::optional<FileStamp> log;

  bool operator==(const MapStamps&) const = default;
};

MapStamps stamps_of(const MapPaths& paths);

struct FoundFiles {
  std::optional<FileStamp> cmap_stamp;
  std::optional<FileStamp> cfg_stamp;
  Result<Node> world;
  Result<Map> settings;  // with an empty world; the defaults if there is no .cfg
};

FoundFiles read_map_files(const MapPaths& paths);

// A log past either of these is set aside for a new one, which bounds the time that a boot takes.
inline constexpr uint64_t kMaxLogEditBytes = 16 << 20;
inline constexpr int64_t kMaxLogWork = 1 << 22;

// The end of a log that gives the map exactly, and so can take more edits.
struct LogEnd {
  uint64_t bytes = 0;
  uint64_t base_bytes = 0;
  int64_t work = 0;
  bool is_checkpoint = false;

  bool is_full() const { return bytes - base_bytes > kMaxLogEditBytes || work > kMaxLogWork; }
};

struct Recovered {
  Map map;
  std::optional<LogEnd> log_end;
  std::vector<std::string> remarks;  // what was wrong, for the user
};

// The log is believed, except about a file that it cannot have written: that was put there by hand.
Result<Recovered> recover_map(const MapPaths& paths, const FoundFiles& files);

// The same for a map that is only a log. `name` is for messages.
Result<Recovered> recover_log(const std::string& name, replay::Source log);

// A map that another thread may be writing, with every change that was logged before the call.
Result<Map> read_map_in_use(const MapPaths& paths);

}  // namespace qek::store
