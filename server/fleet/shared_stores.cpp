#include "server/fleet/shared_stores.hpp"

#include <algorithm>

#include "server/database/room_store.hpp"
#include "server/fleet/changes.hpp"
#include "server/fleet/files.hpp"
#include "server/people/merge.hpp"

namespace qek::fleet {
namespace {

using people::Person;

std::map<std::string, Person> people_among(Connection& connection,
                                           const std::vector<std::string>& identities) {
  std::map<std::string, Person> found;
  if (identities.empty()) return found;
  for (const Person& person : database::read_people(
           connection, "identity = ANY(string_to_array($1, chr(10)))", {as_lines(identities)})) {
    found[person.identity] = person;
  }
  return found;
}

// A server that dies may have written an edit and not the row, so the files decide.
std::string select_rooms() {
  return concat("SELECT name, map, is_listed, EXISTS (SELECT FROM files WHERE room = rooms.name",
                " AND kind = '", kLogKind, "'), address, visited_at FROM rooms");
}

}  // namespace

Result<std::vector<Person>> SharedPeople::load() {
  Connection connection = database_.open();
  begin_snapshot(connection);
  revision_ = latest_revision(connection, kPersonChange);
  return connection.checked(database::read_people(connection, "TRUE"));
}

Result<> SharedPeople::apply(const people::Changes& changes) {
  std::vector<std::string> identities = changes.removed;
  for (const Person& person : changes.written) identities.push_back(person.identity);
  const auto before = [&](const std::string& identity) {
    const auto found = changes.before.find(identity);
    return found == changes.before.end() ? std::nullopt : std::optional(found->second);
  };

  Connection connection = database_.open();
  connection.begin();
  if (!identities.empty()) lock_changes(connection);
  const std::map<std::string, Person> stored = people_among(connection, identities);
  people::Changes ours = changes;
  for (Person& person : ours.written) {
    if (const auto theirs = stored.find(person.identity); theirs != stored.end()) {
      person = people::merged(before(person.identity).value_or(Person()), person, theirs->second);
    }
  }
  // Someone whom we would forget may have come back, or been banned, on another server.
  std::erase_if(ours.removed, [&](const std::string& identity) {
    return !stored.contains(identity) || stored.at(identity) != before(identity);
  });
  database::write_people(connection, ours);
  note_changes(connection, kPersonChange, identities);
  return connection.commit();
}

Result<people::Changes> SharedPeople::changes_of_others() {
  Connection connection = database_.open();
  const ChangedNames changed = changed_since(connection, kPersonChange, revision_);
  if (!changed.names.empty()) begin_snapshot(connection);
  const std::map<std::string, Person> stored = people_among(connection, changed.names);
  people::Changes changes;
  for (const std::string& identity : changed.names) {
    if (stored.contains(identity)) {
      changes.written.push_back(stored.at(identity));
    } else {
      changes.removed.push_back(identity);
    }
  }
  if (connection.status()) revision_ = changed.revision;
  return connection.checked(std::move(changes));
}

Result<std::vector<records::Record>> SharedRecords::list(const std::string& course) {
  constexpr size_t kMostRecentBoards = 32;
  const int64_t revision = [&] {
    Connection connection = database_.open();
    return revision_of(connection, kBoardChange, course);
  }();
  if (revision == 0) return RecordStore::list(course);
  if (recent_.size() > kMostRecentBoards) recent_.clear();
  Board& board = recent_[course];
  if (board.revision == revision) return board.records;
  return RecordStore::list(course).map([&](std::vector<records::Record> records) {
    board = {revision, records};
    return records;
  });
}

Result<> SharedRecords::apply(const records::Changes& changes) {
  Connection connection = database_.open();
  connection.begin();
  const size_t separator = changes.course.find(records::kRoomSeparator);
  const bool is_shared = separator == std::string::npos;
  if (!is_shared) {
    const std::string room = changes.course.substr(0, separator);
    check_lease(connection, {room, connection.number(
                                       "SELECT serial FROM leases WHERE room = $1 AND server = $2",
                                       {room, server_})});
  }
  lock_by_name(connection, "board " + changes.course);
  database::write_records(connection, changes);
  if (is_shared) note_changes(connection, kBoardChange, {changes.course});
  return connection.commit();
}

std::vector<rooms::Row> all_rooms(Connection& connection) {
  return database::read_rooms(connection, select_rooms());
}

std::vector<rooms::Row> room_named(Connection& connection, const std::string& name) {
  return database::read_rooms(connection, select_rooms() + " WHERE name = $1", {name});
}

Result<> put_room(Connection& connection, const Lease& lease, const rooms::Row& row) {
  connection.begin();
  check_lease(connection, lease);
  database::write_room(connection, row);
  return connection.commit();
}

Result<bool> erase_room(Connection& connection, const std::string& name, rooms::Erasure erasure,
                        const std::string& server) {
  connection.begin();
  // From here on nobody claims the room, and every write to it has ended.
  connection.run("INSERT INTO leases (room) VALUES ($1) ON CONFLICT DO NOTHING", {name});
  const bool has_other_holder =
      0 != connection.number("SELECT server NOT IN ('', $2) FROM leases WHERE room = $1 FOR UPDATE",
                             {name, server});
  if (erasure == rooms::Erasure::unless_edited &&
      (has_other_holder || !files_of(connection, name, kLogKind).empty())) {
    return connection.checked(false);
  }
  // Our own lease stays, for whoever is waiting to create the room anew.
  connection.run("DELETE FROM leases WHERE room = $1 AND server <> $2", {name, server});
  connection.run("UPDATE leases SET map = '' WHERE room = $1", {name});
  connection.run("DELETE FROM files WHERE room = $1", {name});
  connection.run("DELETE FROM rooms WHERE name = $1", {name});
  const std::string boards = name + records::kRoomSeparator;
  connection.run(
      "WITH gone AS (DELETE FROM records WHERE course IN (SELECT course FROM course_versions"
      " WHERE starts_with(course, $1)) RETURNING id) DELETE FROM runs WHERE id IN (TABLE gone)",
      {boards});
  connection.run("DELETE FROM course_versions WHERE starts_with(course, $1)", {boards});
  return connection.commit().map([] { return true; });
}

}  // namespace qek::fleet
