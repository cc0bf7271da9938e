#pragma once

#include <map>
#include <mutex>

#include "replay/runs/recorded_run.hpp"
#include "server/library/originals.hpp"
#include "server/store/recovery.hpp"

namespace qek::store {

// The library as other rooms see it: the main room's saved maps, and then the shipped ones. It only
// reads, on the thread that asks, and the main room may be writing meanwhile.
class LibraryFolder final : public library::Originals {
 public:
  explicit LibraryFolder(Path folder) : folder_(std::move(folder)) {}

  Result<library::MapNames> names() override;
  Result<Map> read(const std::string& name) override;

  // Nothing if there is no such map, or it cannot be read. It reads only one whose files changed.
  std::optional<replay::CourseHash> version_of(const std::string& name);

 private:
  // What a map's files held when they had these stamps. A shipped map has no files.
  struct Known {
    MapStamps stamps;
    replay::CourseHash version = 0;
    std::optional<Map> map;  // kept so that rooms share its nodes, and open sooner
  };

  std::optional<Known> find(const std::string& name, const MapStamps& stamps);
  // Gives the copy to use, which is another thread's if that came first.
  Map remember(const std::string& name, const MapStamps& stamps, const Map& map);

  const Path folder_;
  std::mutex mutex_;  // never held while reading
  std::map<std::string, Known> known_;
};

}  // namespace qek::store
