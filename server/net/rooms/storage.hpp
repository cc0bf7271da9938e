#pragma once

#include "server/library/map_library.hpp"
#include "server/net/protocol/http.hpp"
#include "server/rooms/room.hpp"
#include "server/store/maps/log_files.hpp"
#include "server/store/recordings/recording_writer.hpp"

namespace qek::net {

struct RoomPlan {
  std::string name;
  std::string map;  // where it starts, unless its own maps know better
  bool is_new = false;
  int64_t lease_serial = 0;  // in a fleet
};

// What an awake room reads and writes.
struct RoomFiles {
  library::MapLibrary* library = nullptr;
  library::OpenedMap map;
  std::unique_ptr<store::LogFiles> logs;
  store::RecordingOptions recording;
  std::function<Result<>()> close;  // an error names a map that was lost
};

// Where rooms keep their maps and recordings: on disk, or in a fleet's database. Any thread may
// call it.
class Storage {
 public:
  virtual ~Storage() = default;

  // These three wait for the disk or the database.
  virtual tl::expected<RoomFiles, rooms::Refusal> open(const RoomPlan& room,
                                                       const LogLine& log) = 0;
  virtual Result<std::vector<store::RecordingFile>> recordings(const std::string& room) = 0;
  // Nothing if there is no finished one of that name.
  virtual Result<std::optional<LongBody>> recording(const std::string& room,
                                                    const std::string& name) = 0;

  // For a room that is awake, or has just stopped.
  virtual bool has_own_map(const std::string& room) = 0;
  virtual library::Reply<std::string> publish(const RoomPlan& from, std::string name, Map map) = 0;
};

}  // namespace qek::net
