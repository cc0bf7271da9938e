#include "server/database/room_store.hpp"

#include <cstdlib>

#include "schemas/room_name.hpp"
#include "server/database/schema.hpp"

namespace qek::database {

Result<std::vector<rooms::Row>> RoomStore::list() const {
  std::vector<rooms::Row> rows;
  if (!has_database(folder_)) return rows;
  Connection connection = open_database(folder_);
  for (const Row& row :
       connection.run("SELECT name, map, is_listed, is_edited, address, visited_at FROM rooms")) {
    const std::string& name = row[0];
    if (!is_room_name(name) || name != to_lower(name) || name == kMainRoom) continue;
    rows.push_back({.name = name,
                    .map = is_map_name(row[1]) ? row[1] : std::string(kDefaultMapName),
                    .is_listed = row[2] != "0",
                    .is_edited = row[3] != "0",
                    .address = row[4],
                    .visited_at = number_of(row[5])});
  }
  return connection.status().map([&] { return std::move(rows); });
}

Result<> RoomStore::put(const std::vector<rooms::Row>& rows) const {
  Connection connection = open_database(folder_);
  connection.run("BEGIN IMMEDIATE");
  for (const rooms::Row& row : rows) {
    connection.run(
        "INSERT INTO rooms VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (name) DO UPDATE"
        " SET map = $2, is_listed = $3, is_edited = $4, address = $5, visited_at = $6",
        {row.name, row.map, int64_t{row.is_listed ? 1 : 0}, int64_t{row.is_edited ? 1 : 0},
         row.address, row.visited_at});
  }
  connection.run("COMMIT");
  return connection.status();
}

Result<> RoomStore::remove(const std::string& name) const {
  Connection connection = open_database(folder_);
  connection.run("DELETE FROM rooms WHERE name = $1", {name});
  return connection.status();
}

}  // namespace qek::database
