#include "server/store/library_folder.hpp"

#include "maps/shipped.hpp"
#include "schemas/map_name.hpp"

namespace qek::store {

Result<library::MapNames> LibraryFolder::names() {
  return saved_map_names(folder_).map([](const library::MapNames& saved) {
    return library::merged(saved, *library::shipped_originals().names());
  });
}

Result<Map> LibraryFolder::read(const std::string& name) {
  if (!is_map_name(name)) return fail("invalid map name: ", in_quotes(name));
  const MapPaths paths(folder_, name);
  const MapStamps stamps = stamps_of(paths);
  const bool is_saved = stamps.cmap || stamps.log;
  if (!is_saved && find_shipped_map(name) == nullptr) {
    return fail("the library has no map called ", in_quotes(name));
  }
  Result<Map> map = is_saved ? read_map_in_use(paths) : read_shipped(name);
  if (!map) return map;
  const KnownVersion known{stamps, replay::hash_course(*map)};
  const std::lock_guard lock(mutex_);
  versions_[name] = known;
  return map;
}

std::optional<replay::CourseHash> LibraryFolder::version_of(const std::string& name) {
  const MapStamps stamps = stamps_of(MapPaths(folder_, name));
  {
    const std::lock_guard lock(mutex_);
    const auto known = versions_.find(name);
    if (known != versions_.end() && known->second.stamps == stamps) return known->second.version;
  }
  const Result<Map> map = read(name);
  return map ? std::optional(replay::hash_course(*map)) : std::nullopt;
}

Result<Map> LibraryFolder::read_shipped(const std::string& name) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto built = shipped_.find(name); built != shipped_.end()) return built->second;
  }
  return build_shipped_map(name).map([&](const Map& map) {
    const std::lock_guard lock(mutex_);
    return shipped_.try_emplace(name, map).first->second;
  });
}

}  // namespace qek::store
