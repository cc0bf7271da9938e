#include "server/store/maps/shared_library.hpp"

#include "maps/shipped.hpp"
#include "schemas/map_name.hpp"

namespace qek::store {
namespace {

// As .cmap files. The shipped maps take less than half of this.
constexpr uint64_t kMostKeptBytes = 4 << 20;

}  // namespace

Result<library::MapNames> SharedLibrary::names() {
  return saved_names().map([](const library::MapNames& saved) {
    return library::merged(saved, *library::shipped_originals().names());
  });
}

Result<Map> SharedLibrary::read(const std::string& name) {
  if (!is_map_name(name)) return fail("invalid map name: ", in_quotes(name));
  const Result<std::string> stamp = stamp_of_saved(name);
  if (!stamp) return fail(stamp.error());
  if (const auto known = find(name, *stamp); known && known->map) return *known->map;
  const bool is_saved = !stamp->empty();
  if (!is_saved && find_shipped_map(name) == nullptr) {
    return fail("the library has no map called ", in_quotes(name));
  }
  const Result<Map> map = is_saved ? read_saved(name) : build_shipped_map(name);
  return map.map([&](const Map& whole) { return remember(name, *stamp, whole); });
}

std::optional<replay::CourseHash> SharedLibrary::version_of(const std::string& name) {
  const Result<std::string> stamp = stamp_of_saved(name);
  if (const auto known = stamp ? find(name, *stamp) : std::nullopt) return known->version;
  const Result<Map> map = read(name);
  return map ? std::optional(replay::hash_course(*map)) : std::nullopt;
}

std::optional<SharedLibrary::Known> SharedLibrary::find(const std::string& name,
                                                        const std::string& stamp) {
  const std::lock_guard lock(mutex_);
  const auto known = known_.find(name);
  if (known == known_.end() || known->second.stamp != stamp) return std::nullopt;
  return known->second;
}

Map SharedLibrary::remember(const std::string& name, const std::string& stamp, const Map& map) {
  Known fresh{stamp, replay::hash_course(map)};
  const std::lock_guard lock(mutex_);
  Known& known = known_[name];
  if (known.stamp == stamp && known.map == map) return *known.map;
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
