#include "server/net/fleet/storage.hpp"

#include "schemas/room_name.hpp"
#include "server/store/maps/disk_library.hpp"

namespace qek::net {
namespace {

// Inside the recordings folder, apart from whatever a server without a database has left there.
constexpr std::string_view kUnsentFolder = "unsent";

struct StoredRoomMaps {
  StoredRoomMaps(fleet::Postgres& postgres, fleet::MapBackendOptions options,
                 library::CatalogOptions catalog)
      : backend(postgres, std::move(options)),
        library(std::in_place, backend, std::make_unique<store::ThreadWorker>(),
                std::make_unique<store::ThreadWorker>(), catalog) {}

  fleet::MapBackend backend;
  std::optional<library::MapLibrary> library;
};

// The page comes back by itself unless it is refused for good, and the database may be back by
// then.
tl::unexpected<rooms::Refusal> refusal_to_open(const std::string& why) {
  using Kind = rooms::Refusal::Kind;
  const bool may_pass = why.find(database::kPostgresErrorPrefix) != std::string::npos;
  return tl::unexpected(rooms::cannot_open(may_pass ? Kind::for_now : Kind::for_good, why));
}

}  // namespace

FleetStorage::FleetStorage(const ServeOptions& options, fleet::Postgres& postgres,
                           const LogLine& log)
    : options_(options),
      postgres_(postgres),
      log_(log),
      library_(postgres),
      sender_(postgres, store::Path(options.recordings) / kUnsentFolder,
              mebibytes(options.recordings_budget_mib), log) {}

tl::expected<RoomFiles, rooms::Refusal> FleetStorage::open(const RoomPlan& room,
                                                           const LogLine& log) {
  if (const Result<> fits = room.is_new ? check_space_for_another() : Result<>(); !fits) {
    return tl::unexpected(rooms::Refusal{rooms::Refusal::Kind::for_now, fits.error()});
  }
  const Result<std::string> name = map_to_resume(room, log);
  if (!name) return refusal_to_open(name.error());
  const auto maps = std::make_shared<StoredRoomMaps>(
      postgres_, backend_options(room.name, room, log),
      room.name == kMainRoom ? library::CatalogOptions()
                             : library::CatalogOptions{&library_, store::kMaxRoomMaps});
  Result<library::OpenedMap> map = maps->library->open(*name).get();
  if (!map) return refusal_to_open(map.error());
  const auto close = [this, maps, closed = room.name] {
    maps->library.reset();
    sender_.on_closed(closed);
    return Result<>();
  };
  return RoomFiles{.library = &*maps->library,
                   .map = std::move(*map),
                   .logs = fleet::logs_of_room(postgres_, room.name),
                   .recording = sender_.options_for(room.name, log),
                   .close = close};
}

store::RoomsDiskOptions FleetStorage::limits() const {
  return {.budget_bytes = mebibytes(options_.rooms_budget_mib)};
}

fleet::MapBackendOptions FleetStorage::backend_options(const std::string& room,
                                                       const RoomPlan& writer, const LogLine& log) {
  const bool is_main = room == kMainRoom;
  return {
      .room = room,
      .lease = {writer.name, writer.lease_serial},
      .history_bytes = is_main ? mebibytes(options_.history_budget_mib) : store::kRoomHistoryBytes,
      .limits = is_main ? std::nullopt : std::optional(limits()),
      .log = log,
      .on_saved = [this, room] { note_own_map(room, true); }};
}

Result<> FleetStorage::check_space_for_another() {
  fleet::Connection connection = postgres_.open();
  const uint64_t bytes = fleet::bytes_of_all_rooms(connection);
  return connection.status().and_then([&] { return limits().check_budget(bytes); });
}

// After a crash its row may be behind its lease.
Result<std::string> FleetStorage::map_to_resume(const RoomPlan& room, const LogLine& log) {
  const Result<library::MapNames> own = fleet::saved_maps(postgres_, room.name);
  if (!own) return fail(own.error());
  note_own_map(room.name, !own->empty());
  if (room.is_new && own->empty()) return room.map;
  const Result<library::MapNames> originals = library_.names();
  if (!originals) return fail(originals.error());
  fleet::Connection connection = postgres_.open();
  std::string name = fleet::current_map(connection, room.name);
  if (name.empty()) name = room.map;
  const library::MapNames names = library::merged(*own, *originals);
  if (connection.status() && std::count(names.begin(), names.end(), name) == 0) {
    log(concat("the map ", in_quotes(name), " is gone; starting on the default one"));
    name = kDefaultMapName;
  }
  return connection.checked(name);
}

void FleetStorage::note_own_map(const std::string& room, bool has_one) {
  const std::lock_guard lock(mutex_);
  with_own_map_.erase(room);
  if (has_one) with_own_map_.insert(room);
}

bool FleetStorage::has_own_map(const std::string& room) {
  const std::lock_guard lock(mutex_);
  return with_own_map_.contains(room);
}

Result<std::vector<store::RecordingFile>> FleetStorage::recordings(const std::string& room) {
  fleet::Connection connection = postgres_.open();
  return connection.checked(fleet::recordings_of(connection, room));
}

Result<std::optional<LongBody>> FleetStorage::recording(const std::string& room,
                                                        const std::string& name) {
  fleet::Connection connection = postgres_.open();
  const auto file = fleet::find_file(connection, room, fleet::kRecordingKind, name);
  if (!file || file->name != name) return connection.checked(std::optional<LongBody>());
  const auto next_piece = [&postgres = postgres_, id = file->id, offset = uint64_t{0}]() mutable {
    fleet::Connection reader = postgres.open();
    Bytes piece = fleet::read_piece(reader, id, offset);
    offset += piece.size();
    return piece;
  };
  return LongBody{file->bytes, next_piece};
}

// It goes straight to the database, since the main room may be on another server, or asleep.
library::Reply<std::string> FleetStorage::publish(const RoomPlan& from, std::string name, Map map) {
  return publisher_.run([this, from, name = std::move(name), map = std::move(map)] {
    const std::string main(kMainRoom);
    const Result<std::string> main_map = [&] {
      fleet::Connection connection = postgres_.open();
      return connection.checked(fleet::current_map(connection, main));
    }();
    fleet::MapBackend backend(postgres_, backend_options(main, from, log_));
    return main_map.and_then([&](const std::string& open_map) {
      return library::Catalog(backend).publish(name, map, open_map)();
    });
  });
}

}  // namespace qek::net
