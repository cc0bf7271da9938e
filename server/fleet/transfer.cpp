#include "server/fleet/transfer.hpp"

#include <sys/time.h>

#include <array>

#include "replay/edit_log.hpp"
#include "schemas/room_name.hpp"
#include "server/database/schema.hpp"
#include "server/fleet/map_backend.hpp"
#include "server/fleet/recordings.hpp"
#include "server/store/clock.hpp"
#include "server/store/files/map_files.hpp"
#include "server/store/invite.hpp"
#include "server/store/maps/disk_backend.hpp"

namespace qek::fleet {
namespace {

using store::Path;

constexpr int64_t kRowsAtOnce = 100;

struct Tally {
  size_t maps = 0;
  size_t recordings = 0;

  std::string describe(Connection& connection) const {
    const auto count = [&](std::string_view table) {
      return connection.number(concat("SELECT count(*) FROM ", table));
    };
    return concat("maps: ", maps, ", rooms: ", count("rooms"), ", people: ", count("people"),
                  ", records: ", count("records"), ", recordings: ", recordings);
  }
};

struct CommonTable {
  std::string_view name;
  std::vector<std::string> column_types;
};

std::vector<CommonTable> common_tables(Connection& file) {
  std::vector<CommonTable> tables;
  for (const std::string_view name : database::kCommonTables) {
    tables.push_back({name});
    for (const database::Row& row :
         file.run("SELECT type FROM pragma_table_info($1) ORDER BY cid", {name})) {
      tables.back().column_types.push_back(row.front());
    }
  }
  return tables;
}

database::Parameter as_parameter(const std::string& column, std::string_view type) {
  if (type == "BIGINT") return number_of(column);
  if (type == "BYTEA") return bytes_of(column);
  return std::string_view(column);
}

void insert_row(Connection& into, const CommonTable& table, const database::Row& row) {
  std::vector<database::Parameter> values;
  std::string places;
  for (size_t i = 0; i < table.column_types.size(); ++i) {
    values.push_back(as_parameter(row[i], table.column_types[i]));
    places += concat(i == 0 ? "$" : ", $", i + 1);
  }
  into.run_with(concat("INSERT INTO ", table.name, " VALUES (", places, ')'), values);
}

Path folder_of(const Path& root, const std::string& room) {
  return room == kMainRoom ? root : root / store::kRoomsFolder / room;
}

// Reading or writing a large map takes longer than a server's transaction may pause.
void allow_pauses(Connection& connection) {
  connection.run("SET LOCAL idle_in_transaction_session_timeout = 0");
}

Result<> tables_in(Connection& connection, const Path& maps) {
  if (!database::has_database(maps)) return {};
  Connection file = database::open_database(maps);
  for (const CommonTable& table : common_tables(file)) {
    const std::string next =
        concat("SELECT *, rowid FROM ", table.name, " WHERE rowid > $1 ORDER BY rowid LIMIT $2");
    int64_t last = 0;
    for (database::Rows rows; !(rows = file.run(next, {last, kRowsAtOnce})).empty();) {
      for (const database::Row& row : rows) insert_row(connection, table, row);
      last = number_of(rows.back().back());
    }
  }
  return file.status();
}

Result<> copy_file_in(Connection& connection, std::string_view kind, const StoredFile& file,
                      const Path& path) {
  const Result<replay::Source> content = replay::file_source(path);
  if (!content) return fail(path.string(), ": ", content.error());
  add_file(connection, kind, file, *content);
  return {};
}

uint64_t size_of(const Path& path) {
  return store::stamp_of(path).value_or(store::FileStamp()).size;
}

// It comes in as a server would find it. A log that does not give that map is set aside.
Result<> map_in(Connection& connection, const std::string& room, const store::MapPaths& paths,
                const LogLine& log) {
  const Result<store::Recovered> found = store::recover_map(paths, store::read_map_files(paths));
  if (!found) return fail(found.error());
  for (const std::string& remark : found->remarks) log(remark);
  const int64_t now = store::now_ms();
  if (found->log_end) {
    return copy_file_in(connection, kLogKind, {0, room, paths.name, found->log_end->bytes, now},
                        paths.log);
  }
  const bool has_log = store::file_exists(paths.log);
  const Bytes start = new_log(paths.name, now, found->map, has_log);
  add_file(connection, kLogKind, {0, room, paths.name, start.size(), now},
           replay::memory_source(start));
  if (!has_log) return {};
  const std::string name = concat(paths.name, '.', store::time_for_name(now),
                                  store::ending_for(store::LogHistory::Keeping::for_good));
  return copy_file_in(connection, kHistoryKind, {0, room, name, size_of(paths.log), now},
                      paths.log);
}

Result<> room_in(Connection& connection, const std::string& room, const Folders& from, Tally& tally,
                 const LogLine& log) {
  const Path folder = folder_of(from.maps, room);
  // By the times in their names, so that the oldest are still the first to go.
  std::multimap<std::string, Path> history;
  for (const Path& path : store::entries_of(folder / store::kHistoryFolder)) {
    const std::string name = path.filename();
    if (path.extension() == replay::kEditLogExtension)
      history.emplace(name.substr(name.find('.')), path);
  }
  for (const auto& [time, path] : history) {
    Result<> copied =
        copy_file_in(connection, kHistoryKind, {0, room, path.filename(), size_of(path)}, path);
    if (!copied) return copied;
  }
  const Result<library::MapNames> names = store::saved_map_names(folder);
  if (!names) return fail(names.error());
  for (const std::string& name : *names) {
    if (Result<> copied = map_in(connection, room, {folder, name}, log); !copied) return copied;
  }
  tally.maps += names->size();
  connection.run("INSERT INTO leases (room, map) VALUES ($1, $2)",
                 {room, store::read_current_name(folder).value_or("")});
  if (from.recordings.empty()) return {};
  const Path recordings = folder_of(from.recordings, room);
  for (const store::RecordingFile& file : store::finished_recordings(recordings)) {
    add_recording(connection, room, recordings, file);
    ++tally.recordings;
  }
  return {};
}

// A folder with no row is a room too: creating one of that name takes it up.
std::set<std::string> rooms_in(const Path& maps) {
  std::set<std::string> rooms{std::string(kMainRoom)};
  for (const Path& path : store::entries_of(maps / store::kRoomsFolder)) {
    const std::string name = path.filename();
    if (is_room_name(name) && name == to_lower(name)) rooms.insert(name);
  }
  return rooms;
}

Result<> check_is_new(Connection& connection) {
  connection.run("LOCK servers IN EXCLUSIVE MODE");
  if (!read_overview(connection).servers.empty()) {
    return fail("a server is running on this database; copy in before the fleet starts");
  }
  for (const std::string_view table : {"files", "rooms", "people", "records"}) {
    if (!connection.run(concat("SELECT 1 FROM ", table, " LIMIT 1")).empty()) {
      return fail("this database has ", table, " already; copy into a new one");
    }
  }
  connection.run("DELETE FROM leases");
  return connection.status();
}

Result<> tables_out(Connection& connection, const Path& maps) {
  Connection file = database::open_database(maps);
  file.begin();
  for (const CommonTable& table : common_tables(file)) {
    connection.run(concat("DECLARE copied CURSOR FOR SELECT * FROM ", table.name));
    const std::string next = concat("FETCH ", kRowsAtOnce, " FROM copied");
    for (database::Rows rows; !(rows = connection.run(next)).empty();) {
      for (const database::Row& row : rows) insert_row(file, table, row);
    }
    connection.run("CLOSE copied");
  }
  return file.commit();
}

Result<> file_out(Connection& connection, const StoredFile& file, const Path& folder,
                  const std::string& name) {
  if (name.starts_with('.') || name.find('/') != std::string::npos) {
    return fail(in_quotes(name), " cannot be the name of a file");
  }
  const auto write = [&](const store::File& out) {
    Result<> done;
    Bytes piece;
    for (uint64_t at = 0; done && !(piece = read_piece(connection, file.id, at)).empty();
         at += piece.size()) {
      done = out.write(piece);
    }
    return done.and_then([&] { return connection.status(); });
  };
  return store::make_folder(folder).and_then(
      [&] { return store::replace_file(folder / name, write); });
}

// With the .cmap and .cfg that its log gives. A log that gives none is still copied.
Result<> map_out(Connection& connection, const StoredFile& log, const Path& folder) {
  const store::MapPaths paths(folder, log.name);
  return file_out(connection, log, folder, concat(log.name, replay::kEditLogExtension))
      .and_then([&] {
        const Result<store::Recovered> found =
            store::recover_map(paths, store::read_map_files(paths));
        return found ? store::save_map(paths.cmap, found->map) : Result<>();
      });
}

Result<> maps_out(Connection& connection, const std::string& room, const Path& root, Tally& tally) {
  const Path folder = folder_of(root, room);
  Result<> done;
  for (const StoredFile& log : files_of(connection, room, kLogKind)) {
    if (done) done = map_out(connection, log, folder);
    ++tally.maps;
  }
  for (const StoredFile& log : files_of(connection, room, kHistoryKind)) {
    if (done) done = file_out(connection, log, folder / store::kHistoryFolder, log.name);
  }
  const std::string current = current_map(connection, room);
  if (!done || current.empty() || !store::file_exists(folder)) return done;
  return store::write_current_name(folder, current);
}

Result<> recordings_out(Connection& connection, const std::string& room, const Path& root,
                        Tally& tally) {
  const Path folder = folder_of(root, room);
  for (const StoredFile& file : files_of(connection, room, kRecordingKind)) {
    if (Result<> done = file_out(connection, file, folder, file.name); !done) return done;
    // The time of its last write says how long it is, and when it is deleted.
    const timeval written{.tv_sec = file.written_ms / 1000};
    utimes((folder / file.name).c_str(), std::array{written, written}.data());
    ++tally.recordings;
  }
  return {};
}

}  // namespace

Result<std::string> copy_in(Postgres& postgres, const Folders& from, const LogLine& log) {
  for (const Path& folder : {from.maps, from.recordings.empty() ? from.maps : from.recordings}) {
    if (!store::file_exists(folder)) return fail("there is no folder ", folder.string());
  }
  const Result<store::FolderLock> lock = store::FolderLock::take(from.maps, log);
  if (!lock) return fail(lock.error());
  Connection connection = postgres.open();
  connection.begin();
  allow_pauses(connection);
  Result<> done =
      check_is_new(connection).and_then([&] { return tables_in(connection, from.maps); });
  Tally tally;
  for (const std::string& room : rooms_in(from.maps)) {
    if (done) done = room_in(connection, room, from, tally, log);
  }
  if (done && store::has_invite(from.maps)) {
    connection.run("DELETE FROM settings WHERE name = 'invite'");
    done = store::read_invite(from.maps).map(
        [&](const std::string& invite) { agree_on_invite(connection, invite); });
  }
  std::string summary = tally.describe(connection);
  return done.and_then([&] { return connection.commit(); }).map([&] { return summary; });
}

Result<std::string> copy_out(Postgres& postgres, const Folders& to) {
  if (!to.recordings.empty() &&
      (store::is_within(to.recordings, to.maps) || store::is_within(to.maps, to.recordings))) {
    return fail("--maps and --recordings must be apart: neither folder may hold the other");
  }
  Connection connection = postgres.open();
  begin_snapshot(connection);
  allow_pauses(connection);
  const database::Rows rooms =
      connection.run("SELECT room FROM files UNION SELECT $1", {kMainRoom});
  Tally tally;
  const auto for_each_room = [&](const Path& root, auto copy) {
    Result<> done = store::make_folder(root);
    for (const database::Row& row : rooms) {
      if (done && is_room_name(row.front())) done = copy(connection, row.front(), root, tally);
    }
    return done.and_then([&] { return connection.status(); });
  };
  const auto fill_recordings = [&](const Path& root) {
    return for_each_room(root, recordings_out);
  };
  const auto fill_maps = [&](const Path& root) {
    Result<> done = for_each_room(root, maps_out);
    if (done) done = tables_out(connection, root);
    const std::string invite = stored_invite(connection);
    if (done && !invite.empty()) done = store::keep_invite(root, invite);
    if (done) done = connection.status();
    if (done && !to.recordings.empty())
      done = store::make_whole_folder(to.recordings, fill_recordings);
    return done;
  };
  return store::make_whole_folder(to.maps, fill_maps).map([&] {
    return tally.describe(connection);
  });
}

}  // namespace qek::fleet
