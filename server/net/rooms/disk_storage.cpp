#include "server/net/rooms/disk_storage.hpp"

#include <fcntl.h>

#include "schemas/room_name.hpp"

namespace qek::net {
namespace {

constexpr size_t kDownloadPieceBytes = 64 << 10;

}  // namespace

std::optional<LongBody> body_of_file(const store::Path& path) {
  const std::optional<store::FileStamp> stamp = store::stamp_of(path);
  auto opened = store::File::open(path, O_RDONLY);
  if (!stamp || !opened) return std::nullopt;
  const auto next_piece = [file = std::make_shared<store::File>(std::move(*opened))] {
    Bytes piece(kDownloadPieceBytes);
    piece.resize(file->read(piece).value_or(0));
    return piece;
  };
  return LongBody{static_cast<uint64_t>(stamp->size), next_piece};
}

tl::expected<RoomFiles, rooms::Refusal> DiskStorage::open(const RoomPlan& room,
                                                          const LogLine& log) {
  using Kind = rooms::Refusal::Kind;
  if (room.name == kMainRoom) {
    return RoomFiles{.library = main_.library.get(),
                     .map = std::move(main_.first_map),
                     .logs = store::logs_in_folder(options_.maps),
                     .recording = {.folder = options_.recordings,
                                   .budget_bytes = mebibytes(options_.recordings_budget_mib),
                                   .log = log},
                     .close = [] { return Result<>(); }};
  }
  const Result<> has_space = room.is_new ? disk_.check_space_for_another() : Result<>();
  if (!has_space) return tl::unexpected(rooms::Refusal{Kind::for_now, has_space.error()});
  Result<store::DiskLibrary> opened = open_maps(room, log);
  if (!opened) return tl::unexpected(rooms::cannot_open(Kind::for_good, opened.error()));
  const auto maps = std::make_shared<store::DiskLibrary>(std::move(*opened));
  return RoomFiles{.library = maps->library.get(),
                   .map = std::move(maps->first_map),
                   .logs = store::logs_in_folder(disk_.maps_folder(room.name)),
                   .recording = disk_.recording_options(room.name, log),
                   .close = [maps] { return maps->close(); }};
}

Result<store::DiskLibrary> DiskStorage::open_maps(const RoomPlan& room, const LogLine& log) {
  const auto open_on = [&](std::string_view map) {
    return store::open_room_library(
        {.room = room.name, .map = std::string(map), .log = log, .disk = disk_});
  };
  // After a crash its row may be behind its folder.
  if (disk_.has_own_map(room.name)) return open_on("");
  Result<store::DiskLibrary> maps = open_on(room.map);
  if (maps || room.is_new || room.map == kDefaultMapName) return maps;
  log(concat(maps.error(), "; starting on the default map"));
  return open_on(kDefaultMapName);
}

store::Path DiskStorage::recordings_folder(const std::string& room) const {
  return room == kMainRoom ? store::Path(options_.recordings) : disk_.recordings_folder(room);
}

Result<std::vector<store::RecordingFile>> DiskStorage::recordings(const std::string& room) {
  return store::finished_recordings(recordings_folder(room));
}

Result<std::optional<LongBody>> DiskStorage::recording(const std::string& room,
                                                       const std::string& name) {
  const store::Path folder = recordings_folder(room);
  return store::finished_recording(folder, name) ? body_of_file(folder / name) : std::nullopt;
}

library::Reply<std::string> DiskStorage::publish(const RoomPlan& /*from*/, std::string name,
                                                 Map map) {
  return main_.library->publish(std::move(name), std::move(map));
}

}  // namespace qek::net
