#pragma once

#include <map>
#include <mutex>

#include "replay/runs/recorded_run.hpp"
#include "server/library/originals.hpp"

namespace qek::store {

// The library as other rooms see it: the main room's saved maps, and then the shipped ones. It only
// reads, on the thread that asks, and the main room may be writing meanwhile.
class SharedLibrary : public library::Originals {
 public:
  Result<library::MapNames> names() override;
  Result<Map> read(const std::string& name) override;

  // Nothing if there is no such map, or it cannot be read. It reads only one that has changed.
  std::optional<replay::CourseHash> version_of(const std::string& name);

 private:
  virtual Result<library::MapNames> saved_names() = 0;
  // Changes whenever the saved map does, and is empty if there is none.
  virtual Result<std::string> stamp_of_saved(const std::string& name) = 0;
  virtual Result<Map> read_saved(const std::string& name) = 0;

  // What a map held when it had this stamp.
  struct Known {
    std::string stamp;
    replay::CourseHash version = 0;
    std::optional<Map> map;  // kept so that rooms share its nodes, and open sooner
  };

  std::optional<Known> find(const std::string& name, const std::string& stamp);
  // Gives the copy to use, which is another thread's if that came first.
  Map remember(const std::string& name, const std::string& stamp, const Map& map);

  std::mutex mutex_;  // never held while reading
  std::map<std::string, Known> known_;
};

}  // namespace qek::store
