#pragma once

#include "server/database/people_store.hpp"
#include "server/database/record_store.hpp"
#include "server/fleet/leases.hpp"
#include "server/rooms/store.hpp"

namespace qek::fleet {

// People, records and rooms are in the tables that SQLite has too. These add what it takes for many
// servers to write them at once.

class SharedPeople final : public database::PeopleStore {
 public:
  explicit SharedPeople(std::shared_ptr<Postgres> postgres) : PeopleStore(std::move(postgres)) {}

  Result<std::vector<people::Person>> load() override;
  Result<> apply(const people::Changes& changes) override;
  Result<people::Changes> changes_of_others() override;

 private:
  int64_t revision_ = 0;
};

// Only the server that holds a room may write to that room's own boards.
class SharedRecords final : public database::RecordStore {
 public:
  SharedRecords(std::shared_ptr<Postgres> postgres, std::string server)
      : RecordStore(std::move(postgres)), server_(std::move(server)) {}

  Result<std::vector<records::Record>> list(const std::string& course) override;
  Result<> apply(const records::Changes& changes) override;

 private:
  struct Board {
    int64_t revision = 0;
    std::vector<records::Record> records;
  };

  const std::string server_;
  // After each new record, every room on that course asks for the board.
  std::map<std::string, Board> recent_;
};

std::vector<rooms::Row> all_rooms(Connection& connection);
// One row or none.
std::vector<rooms::Row> room_named(Connection& connection, const std::string& name);
Result<> put_room(Connection& connection, const Lease& lease, const rooms::Row& row);
// With its maps, recordings and own boards. Another server that holds it loses its lease. False if
// it stays, as it does for `unless_edited` if it has a map or another holder.
Result<bool> erase_room(Connection& connection, const std::string& name, rooms::Erasure erasure,
                        const std::string& server);

}  // namespace qek::fleet
