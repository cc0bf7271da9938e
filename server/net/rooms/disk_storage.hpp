#pragma once

#include "server/net/options.hpp"
#include "server/net/rooms/storage.hpp"
#include "server/store/maps/disk_library.hpp"

namespace qek::net {

// Nothing if it cannot be read.
std::optional<LongBody> body_of_file(const store::Path& path);

class DiskStorage final : public Storage {
 public:
  // The main room's library must outlast every room.
  DiskStorage(const ServeOptions& options, store::RoomsDisk& disk, store::DiskLibrary& main)
      : options_(options), disk_(disk), main_(main) {}

  tl::expected<RoomFiles, rooms::Refusal> open(const RoomPlan& room, const LogLine& log) override;
  Result<std::vector<store::RecordingFile>> recordings(const std::string& room) override;
  Result<std::optional<LongBody>> recording(const std::string& room,
                                            const std::string& name) override;
  bool has_own_map(const std::string& room) override { return disk_.has_own_map(room); }
  library::Reply<std::string> publish(const RoomPlan& from, std::string name, Map map) override;

 private:
  Result<store::DiskLibrary> open_maps(const RoomPlan& room, const LogLine& log);
  store::Path recordings_folder(const std::string& room) const;

  const ServeOptions& options_;
  store::RoomsDisk& disk_;
  store::DiskLibrary& main_;
};

}  // namespace qek::net
