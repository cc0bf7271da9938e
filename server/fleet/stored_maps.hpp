#pragma once

#include "server/fleet/files.hpp"
#include "server/store/maps/log_files.hpp"
#include "server/store/maps/recovery.hpp"
#include "server/store/maps/shared_library.hpp"

namespace qek::fleet {

// In the database a saved map is its edit log and nothing else. These only read, and need no lease.

Result<library::MapNames> saved_maps(Postgres& postgres, const std::string& room);

struct ReplayedMap {
  StoredFile log;
  store::Recovered recovered;
};
Result<ReplayedMap> replay_map(Postgres& postgres, const std::string& room,
                               const std::string& name);

// What the logs of one room take, and of all but the main one.
uint64_t bytes_of_room(Connection& connection, const std::string& room);
uint64_t bytes_of_all_rooms(Connection& connection);

std::unique_ptr<store::LogFiles> logs_of_room(Postgres& postgres, std::string room);

class StoredLibrary final : public store::SharedLibrary {
 public:
  explicit StoredLibrary(Postgres& postgres) : postgres_(postgres) {}

 private:
  Result<library::MapNames> saved_names() override;
  Result<std::string> stamp_of_saved(const std::string& name) override;
  Result<Map> read_saved(const std::string& name) override;

  Postgres& postgres_;
};

}  // namespace qek::fleet
