#include "server/fleet/stored_maps.hpp"

#include <algorithm>

#include "schemas/room_name.hpp"

namespace qek::fleet {
namespace {

Result<std::vector<std::string>> file_names(Postgres& postgres, const std::string& room,
                                            std::string_view kind) {
  Connection connection = postgres.open();
  std::vector<std::string> names;
  for (StoredFile& file : files_of(connection, room, kind)) names.push_back(std::move(file.name));
  std::sort(names.begin(), names.end());
  return connection.checked(std::move(names));
}

Result<std::optional<StoredFile>> look_up(Postgres& postgres, const std::string& room,
                                          std::string_view kind, const std::string& name) {
  Connection connection = postgres.open();
  return connection.checked(find_file(connection, room, kind, name));
}

class StoredLogs final : public store::LogFiles {
 public:
  StoredLogs(Postgres& postgres, std::string room) : postgres_(postgres), room_(std::move(room)) {}

  Result<std::optional<Id>> find(const store::Path& path) override {
    const auto found = path.has_parent_path()
                           ? look_up(postgres_, room_, kHistoryKind, path.filename())
                           : look_up(postgres_, room_, kLogKind, path.stem());
    return found.map([](const std::optional<StoredFile>& file) {
      return file ? std::optional<Id>(file->id) : std::nullopt;
    });
  }

  Result<Opened> open(const store::Path& path) override {
    return find(path).and_then([&](const std::optional<Id>& id) -> Result<Opened> {
      if (!id) return fail(path.string(), " is gone");
      return Opened{*id, source_of_file(postgres_, static_cast<int64_t>(*id))};
    });
  }

  Result<std::vector<std::string>> set_aside() override {
    return file_names(postgres_, room_, kHistoryKind);
  }

 private:
  Postgres& postgres_;
  const std::string room_;
};

}  // namespace

Result<library::MapNames> saved_maps(Postgres& postgres, const std::string& room) {
  return file_names(postgres, room, kLogKind);
}

Result<ReplayedMap> replay_map(Postgres& postgres, const std::string& room,
                               const std::string& name) {
  const Result<std::optional<StoredFile>> log = look_up(postgres, room, kLogKind, name);
  if (!log) return fail(log.error());
  if (!*log) return fail("no such map: ", in_quotes(name));
  // A log that could not be fetched to its end must not pass for a damaged one.
  std::string failure;
  const replay::Source source = source_of_file(postgres, (*log)->id);
  Result<store::Recovered> recovered =
      store::recover_log(name, [&](uint64_t offset, std::span<uint8_t> into) {
        Result<size_t> count = source(offset, into);
        if (!count) failure = count.error();
        return count;
      });
  if (!failure.empty()) return fail(failure);
  return recovered.map([&](const store::Recovered& each) { return ReplayedMap{**log, each}; });
}

uint64_t bytes_of_room(Connection& connection, const std::string& room) {
  return connection.number("SELECT sum(bytes)::bigint FROM files WHERE room = $1 AND kind <> $2",
                           {room, kRecordingKind});
}

uint64_t bytes_of_all_rooms(Connection& connection) {
  return connection.number("SELECT sum(bytes)::bigint FROM files WHERE room <> $1 AND kind <> $2",
                           {kMainRoom, kRecordingKind});
}

std::unique_ptr<store::LogFiles> logs_of_room(Postgres& postgres, std::string room) {
  return std::make_unique<StoredLogs>(postgres, std::move(room));
}

Result<library::MapNames> StoredLibrary::saved_names() {
  return saved_maps(postgres_, std::string(kMainRoom));
}

Result<std::string> StoredLibrary::stamp_of_saved(const std::string& name) {
  return look_up(postgres_, std::string(kMainRoom), kLogKind, name)
      .map([](const std::optional<StoredFile>& log) {
        return log ? concat(log->id, ' ', log->bytes) : "";
      });
}

Result<Map> StoredLibrary::read_saved(const std::string& name) {
  return replay_map(postgres_, std::string(kMainRoom), name).map([](const ReplayedMap& replayed) {
    return replayed.recovered.map;
  });
}

}  // namespace qek::fleet
