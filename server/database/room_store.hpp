#pragma once

#include <string>
#include <vector>

#include "server/database/schema.hpp"
#include "server/rooms/room.hpp"

namespace qek::database {

// `select` gives a row's six columns. It leaves out a row whose name no room could have, since a
// name becomes a path.
std::vector<rooms::Row> read_rooms(Connection& connection, std::string_view select,
                                   std::initializer_list<Parameter> parameters = {});
// Adds or replaces it.
void write_room(Connection& connection, const rooms::Row& row);

class RoomStore {
 public:
  explicit RoomStore(Database database) : database_(std::move(database)) {}

  Result<std::vector<rooms::Row>> list() const;
  // Adds or replaces all of them, or none.
  Result<> put(const std::vector<rooms::Row>& rows) const;
  Result<> remove(const std::string& name) const;

 private:
  Database database_;
};

}  // namespace qek::database
