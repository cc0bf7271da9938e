#pragma once

#include <set>

#include "server/fleet/map_backend.hpp"
#include "server/fleet/recordings.hpp"
#include "server/net/options.hpp"
#include "server/net/rooms/storage.hpp"

namespace qek::net {

class FleetStorage final : public Storage {
 public:
  FleetStorage(const ServeOptions& options, fleet::Postgres& postgres, const LogLine& log);

  tl::expected<RoomFiles, rooms::Refusal> open(const RoomPlan& room, const LogLine& log) override;
  Result<std::vector<store::RecordingFile>> recordings(const std::string& room) override;
  Result<std::optional<LongBody>> recording(const std::string& room,
                                            const std::string& name) override;
  bool has_own_map(const std::string& room) override;
  library::Reply<std::string> publish(const RoomPlan& from, std::string name, Map map) override;

  store::SharedLibrary& library() { return library_; }

 private:
  fleet::MapBackendOptions backend_options(const std::string& room, const RoomPlan& writer,
                                           const LogLine& log);
  store::RoomsDiskOptions limits() const;
  Result<> check_space_for_another();
  Result<std::string> map_to_resume(const RoomPlan& room, const LogLine& log);
  void note_own_map(const std::string& room, bool has_one);

  const ServeOptions& options_;
  fleet::Postgres& postgres_;
  const LogLine log_;
  fleet::StoredLibrary library_;
  std::mutex mutex_;
  std::set<std::string> with_own_map_;
  fleet::RecordingSender sender_;
  store::ThreadWorker publisher_;  // last, so that it finishes its tasks first
};

}  // namespace qek::net
