#pragma once

#include "server/store/maps/recovery.hpp"
#include "server/store/maps/shared_library.hpp"

namespace qek::store {

class LibraryFolder final : public SharedLibrary {
 public:
  explicit LibraryFolder(Path folder) : folder_(std::move(folder)) {}

 private:
  Result<library::MapNames> saved_names() override { return saved_map_names(folder_); }
  Result<std::string> stamp_of_saved(const std::string& name) override;
  Result<Map> read_saved(const std::string& name) override {
    return read_map_in_use(MapPaths(folder_, name));
  }

  const Path folder_;
};

}  // namespace qek::store
