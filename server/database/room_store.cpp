#include "server/database/room_store.hpp"

#include <cstdlib>

#include "schemas/room_name.hpp"

namespace qek::database {

std::vector<rooms::Row> read_rooms(Connection& connection, std::string_view select,
                                   std::initializer_list<Parameter> parameters) {
  std::vector<rooms::Row> rows;
  for (const Row& row : connection.run(select, parameters)) {
    const std::string& name = row[0];
    if (!is_room_name(name) || name != to_lower(name) || name == kMainRoom) continue;
    rows.push_back({.name = name,
                    .map = is_map_name(row[1]) ? row[1] : std::string(kDefaultMapName),
                    .is_listed = row[2] != "0",
                    .is_edited = row[3] != "0",
                    .address = row[4],
                    .visited_at = number_of(row[5])});
  }
  return rows;
}

void write_room(Connection& connection, const rooms::Row& row) {
  connection.run(
      "INSERT INTO rooms VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (name) DO UPDATE"
      " SET map = $2, is_listed = $3, is_edited = $4, address = $5, visited_at = $6",
      {row.name, row.map, int64_t{row.is_listed ? 1 : 0}, int64_t{row.is_edited ? 1 : 0},
       row.address, row.visited_at});
}

Result<std::vector<rooms::Row>> RoomStore::list() const {
  if (!database_.exists()) return {};
  Connection connection = database_.open();
  return connection.checked(read_rooms(
      connection, "SELECT name, map, is_listed, is_edited, address, visited_at FROM rooms"));
}

Result<> RoomStore::put(const std::vector<rooms::Row>& rows) const {
  Connection connection = database_.open();
  connection.begin();
  for (const rooms::Row& row : rows) write_room(connection, row);
  return connection.commit();
}

Result<> RoomStore::remove(const std::string& name) const {
  Connection connection = database_.open();
  connection.run("DELETE FROM rooms WHERE name = $1", {name});
  return connection.status();
}

}  // namespace qek::database
