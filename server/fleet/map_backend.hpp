#pragma once

#include <mutex>

#include "server/fleet/stored_maps.hpp"
#include "server/library/backend.hpp"
#include "server/store/maps/log_history.hpp"
#include "server/store/rooms_disk.hpp"

namespace qek::fleet {

struct MapBackendOptions {
  std::string room;  // whose maps these are
  Lease lease;       // that room's, or the one of a room that publishes to the main one
  uint64_t history_bytes = store::kDefaultHistoryBytes;
  std::optional<store::RoomsDiskOptions> limits;  // the main room has none
  LogLine log = [](std::string_view) {};
  std::function<void()> on_saved = [] {};  // whenever a whole map has been written
};

// One room's maps in the database. Each write is committed before it returns, and is refused once
// the room has moved.
class MapBackend final : public library::Backend {
 public:
  MapBackend(Postgres& postgres, MapBackendOptions options)
      : postgres_(postgres), options_(std::move(options)) {}

  Result<library::MapNames> names() override { return saved_maps(postgres_, options_.room); }
  Result<Map> read(const std::string& name) override;
  Result<> write(const std::string& name, const Map& map) override;
  Result<library::RecoveredMap> open(const std::string& name) override;
  Result<> append(const std::string& name, const library::LogChange& change) override;
  const Map& latest(const std::string& name) override { return open_.at(name).map; }
  Result<> flush(const std::string& name) override;
  void close(const std::string& name) override;
  void remember_current(const std::string& name) override;

 private:
  struct OpenLog {
    int64_t id = 0;
    Map map;
    std::optional<store::LogEnd> end;  // nothing if it is damaged, or of an earlier version
    // A write failed, and may have been committed all the same. Only a new log can be trusted.
    bool is_in_doubt = false;
  };

  // Sets aside the log that is there. `before` is the one that the new log goes on from, if any.
  Result<OpenLog> start_log(const std::string& name, const Map& map, const OpenLog* before,
                            store::LogHistory::Keeping keeping);
  Result<> ensure_log(const std::string& name, OpenLog& log);
  Result<> keep_from_publishers(const std::string& name, int64_t log_id);
  Result<> store_current_name();
  Result<> take_space(uint64_t bytes);

  Postgres& postgres_;
  const MapBackendOptions options_;
  std::map<std::string, OpenLog> open_;
  std::string unstored_current_name_;

  std::mutex mutex_;  // for these, which are estimates between measurings
  uint64_t own_bytes_ = 0;
  uint64_t all_bytes_ = 0;
  uint64_t bytes_until_measuring_ = 0;
};

// The start of a log whose base is this map.
Bytes new_log(const std::string& name, int64_t time_ms, const Map& map, bool follows_another);

}  // namespace qek::fleet
