#pragma once

#include <string>
#include <vector>

#include "server/rooms/room.hpp"
#include "server/store/files.hpp"

namespace qek::database {

// Rooms' rows in the maps folder's database, which the first one creates. It opens the file for
// each request, and so follows a folder that is replaced while the server runs.
class RoomStore {
 public:
  explicit RoomStore(store::Path folder) : folder_(std::move(folder)) {}

  // Leaves out a row whose name no room could have, since a name becomes a path.
  Result<std::vector<rooms::Row>> list() const;
  // Adds or replaces all of them, or none.
  Result<> put(const std::vector<rooms::Row>& rows) const;
  Result<> remove(const std::string& name) const;

 private:
  store::Path folder_;
};

}  // namespace qek::database
