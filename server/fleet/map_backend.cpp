#include "server/fleet/map_backend.hpp"

#include "schemas/room_name.hpp"
#include "server/store/clock.hpp"
#include "server/store/maps/journal.hpp"

namespace qek::fleet {
namespace {

using Keeping = store::LogHistory::Keeping;

constexpr uint64_t kBytesBetweenMeasurings = 256 << 10;

void lock_map(Connection& connection, const std::string& room, const std::string& name) {
  lock_by_name(connection, concat("map ", room, ' ', name));
}

}  // namespace

Bytes new_log(const std::string& name, int64_t time_ms, const Map& map, bool follows_another) {
  Bytes start;
  replay::append_log_start(start, {name, time_ms, map, replay::MapFiles::of(map), follows_another});
  return start;
}

Result<Map> MapBackend::read(const std::string& name) {
  return replay_map(postgres_, options_.room, name).map([](const ReplayedMap& replayed) {
    return replayed.recovered.map;
  });
}

Result<> MapBackend::write(const std::string& name, const Map& map) {
  if (Result<> taken = take_space(map.world.cmap_bytes()); !taken) return taken;
  // The catalogue has no backup of what it could not read.
  const Result<ReplayedMap> old = replay_map(postgres_, options_.room, name);
  const Keeping keeping =
      old && old->recovered.log_end ? Keeping::while_there_is_space : Keeping::for_good;
  return start_log(name, map, nullptr, keeping).map([&](auto&& /*log*/) { options_.on_saved(); });
}

Result<library::RecoveredMap> MapBackend::open(const std::string& name) {
  const Result<ReplayedMap> replayed = replay_map(postgres_, options_.room, name);
  if (!replayed) return fail(replayed.error());
  if (options_.room == kMainRoom) {
    if (const Result<> kept = keep_from_publishers(name, replayed->log.id); !kept)
      return fail(kept.error());
  }
  const store::Recovered& found = replayed->recovered;
  for (const std::string& remark : found.remarks) options_.log(remark);
  const bool is_whole = found.log_end && found.log_end->bytes == replayed->log.bytes;
  open_[name] = {replayed->log.id, found.map, is_whole ? found.log_end : std::nullopt};
  return library::RecoveredMap{found.map, found.remarks};
}

// Another server's room may publish over any map but the one that the main room has open. Both
// sides decide under the map's lock, so one of them gives way.
Result<> MapBackend::keep_from_publishers(const std::string& name, int64_t log_id) {
  Connection connection = postgres_.open();
  connection.begin();
  lock_map(connection, options_.room, name);
  if (find_file(connection, options_.room, kLogKind, name).value_or(StoredFile()).id != log_id) {
    connection.refuse("says that the map has just been replaced; try again");
  }
  set_current_map(connection, options_.lease, name);
  return connection.commit();
}

Result<> MapBackend::append(const std::string& name, const library::LogChange& change) {
  OpenLog& log = open_.at(name);
  const Bytes block = store::log_block_of(change);
  Result<> done = store_current_name();
  if (done) done = take_space(block.size());
  if (done) done = ensure_log(name, log);
  if (!done) return done;
  Connection connection = postgres_.open();
  append_to_log(connection, options_.lease, log.id, log.end->bytes, block);
  log.is_in_doubt = !connection.status();
  return connection.status().map([&] {
    log.map = change.result;
    log.end->bytes += block.size();
    log.end->work += change.work;
  });
}

// Every accepted edit is there already. This only takes out one that was refused.
Result<> MapBackend::flush(const std::string& name) {
  OpenLog& log = open_.at(name);
  return log.is_in_doubt ? ensure_log(name, log) : Result<>();
}

void MapBackend::close(const std::string& name) {
  std::ignore = flush(name);
  open_.erase(name);
}

void MapBackend::remember_current(const std::string& name) {
  unstored_current_name_ = name;
  std::ignore = store_current_name();  // the next edit tries again
}

Result<> MapBackend::store_current_name() {
  if (unstored_current_name_.empty()) return {};
  Connection connection = postgres_.open();
  set_current_map(connection, options_.lease, unstored_current_name_);
  return connection.status().map([&] { unstored_current_name_.clear(); });
}

Result<> MapBackend::ensure_log(const std::string& name, OpenLog& log) {
  if (log.end && !log.end->is_full() && !log.is_in_doubt) return {};
  Result<OpenLog> next =
      start_log(name, log.map, &log, log.end ? Keeping::while_there_is_space : Keeping::for_good);
  if (!next) return fail(next.error());
  log = std::move(*next);
  return {};
}

Result<MapBackend::OpenLog> MapBackend::start_log(const std::string& name, const Map& map,
                                                  const OpenLog* before, Keeping keeping) {
  const std::string& room = options_.room;
  Connection connection = postgres_.open();
  // Logs are chained by their times, and another server's clock may be ahead of ours.
  const int64_t time_ms =
      std::max(store::now_ms(),
               find_file(connection, room, kLogKind, name).value_or(StoredFile()).written_ms + 1);
  if (const Result<> found = connection.status(); !found) return fail(found.error());
  const Bytes start = new_log(name, time_ms, map, before != nullptr);

  connection.begin();
  check_lease(connection, options_.lease);
  lock_map(connection, room, name);
  const bool is_publishing = options_.lease.room != room;
  if (is_publishing && current_map(connection, room) == name) {
    connection.refuse(concat("says that the main room has just opened ", in_quotes(name)));
  }
  connection.run(
      "UPDATE files SET kind = $4, name = $5 WHERE room = $1 AND kind = $2 AND name = $3",
      {room, kLogKind, name, kHistoryKind,
       concat(name, '.', store::time_for_name(time_ms), store::ending_for(keeping))});
  if (before != nullptr && before->end) {
    const auto bytes = static_cast<int64_t>(before->end->bytes);
    connection.run("DELETE FROM pieces WHERE file = $1 AND start >= $2", {before->id, bytes});
    connection.run("UPDATE files SET bytes = $2 WHERE id = $1", {before->id, bytes});
  }
  const int64_t id = add_file(connection, kLogKind, {0, room, name, start.size(), time_ms},
                              replay::memory_source(start));
  trim_files(connection,
             concat("room = $1 AND kind = '", kHistoryKind, "' AND name LIKE '%",
                    store::ending_for(Keeping::while_there_is_space), '\''),
             room, options_.history_bytes, store::kMaxExpiringLogs);
  return connection.commit().map([&] {
    return OpenLog{id, map, store::LogEnd{start.size(), start.size()}};
  });
}

Result<> MapBackend::take_space(uint64_t bytes) {
  if (!options_.limits) return {};
  const auto check = [&] {
    return options_.limits->check_sizes(own_bytes_ + bytes, all_bytes_ + bytes);
  };
  const std::lock_guard lock(mutex_);
  // Estimates alone refuse nothing.
  if (bytes > bytes_until_measuring_ || !check()) {
    Connection connection = postgres_.open();
    const uint64_t own = bytes_of_room(connection, options_.room);
    // Adding up all rooms is slow, and a small room is spared their limit.
    const bool stays_small = own + bytes + kBytesBetweenMeasurings <= store::kSmallRoomBytes;
    const uint64_t all = stays_small ? own : bytes_of_all_rooms(connection);
    if (!connection.status()) return connection.status();
    std::tie(own_bytes_, all_bytes_, bytes_until_measuring_) =
        std::tuple(own, all, kBytesBetweenMeasurings);
  }
  return check().map([&] {
    own_bytes_ += bytes;
    all_bytes_ += bytes;
    bytes_until_measuring_ -= std::min(bytes, bytes_until_measuring_);
  });
}

}  // namespace qek::fleet
