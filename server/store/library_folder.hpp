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
  struct KnownVersion {
    MapStamps stamps;
    replay::CourseHash version = 0;
  };

  Result<Map> read_shipped(const std::string& name);

  const Path folder_;
  std::mutex mutex_;                    // for the next two, and never held while reading
  std::map<std::string, Map> shipped_;  // built once, so that rooms share their nodes
  std::map<std::string, KnownVersion> versions_;
};

}  // namespace qek::store
