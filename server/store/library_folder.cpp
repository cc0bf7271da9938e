#include "server/store/library_folder.hpp"

#include "maps/shipped.hpp"
#include "schemas/map_name.hpp"

namespace qek::store {
namespace {

// As .cmap files. The shipped maps take less than half of this.
constexpr uint64_t kMostKeptBytes = 4 << 20;

}  // namespace

Result<library::MapNames> LibraryFolder::names() {
  return saved_map_names(folder_).map([](const library::MapNames& saved) {
    return library::merged(saved, *library::shipped_originals().names());
  });
}

Result<Map> LibraryFolder::read(const std::string& name) {
  if (!is_map_name(name)) return fail("invalid map name: ", in_quotes(name));
  const MapPaths paths(folder_, name);
  const MapStamps stamps = stamps_of(paths);
  if (const auto known = find(name, stamps); known && known->map) return *known->map;
  const bool is_saved = stamps.cmap || stamps.log;
  if (!is_saved && find_shipped_map(name) == nullptr) {
    return fail("the library has no map called ", in_quotes(name));
  }
  const Result<Map> map = is_saved ? read_map_in_use(paths) : build_shipped_map(name);
  return map.map([&](const Map& whole) { return remember(name, stamps, whole); });
}

std::optional<replay::CourseHash> LibraryFolder::version_of(const std::string& name) {
  if (const auto known = find(name, stamps_of(MapPaths(folder_, name)))) return known->version;
  const Result<Map> map = read(name);
  return map ? std::optional(replay::hash_course(*map)) : std::nullopt;
}

std::optional<LibraryFolder::Known> LibraryFolder::find(const std::string& name,
                                                        const MapStamps& stamps) {
  const std::lock_guard lock(mutex_);
  const auto known = known_.find(name);
  if (known == known_.end() || known->second.stamps != stamps) return std::nullopt;
  return known->second;
}

Map LibraryFolder::remember(const std::string& name, const MapStamps& stamps, const Map& map) {
  Known fresh{stamps, replay::hash_course(map)};
  const std::lock_guard lock(mutex_);
  Known& known = known_[name];
  if (known.stamps == stamps && known.map == map) return *known.map;
  known = std::move(fresh);
  uint64_t kept = map.world.cmap_bytes();
  if (kept > kMostKeptBytes / 2) return map;
  for (auto& [other_name, other] : known_) {
    const uint64_t bytes = other.map ? other.map->world.cmap_bytes() : 0;
    if (kept + bytes > kMostKeptBytes) other.map.reset();
    if (other.map) kept += bytes;
  }
  known.map = map;
  return map;
}

}  // namespace qek::store
