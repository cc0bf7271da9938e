#include "server/store/maps/disk_library.hpp"

#include <algorithm>

#include "maps/shipped.hpp"
#include "schemas/map_name.hpp"
#include "schemas/room_name.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::store {
namespace {

void write_default_map(DiskBackend& backend, const LogLine& log) {
  const std::string name(kDefaultMapName);
  const Result<> written =
      build_shipped_map(name).and_then([&](const Map& map) { return backend.write(name, map); });
  if (!written) log(concat(written.error(), "; edits are refused while that lasts"));
}

std::string map_to_resume(DiskBackend& backend, library::Originals& originals, const LogLine& log) {
  if (const std::optional<std::string> last = backend.last_current()) {
    // If a folder cannot be read, opening the map says so.
    const auto may_have_it = [&](const Result<library::MapNames>& names) {
      return !names || std::count(names->begin(), names->end(), *last) > 0;
    };
    if (may_have_it(backend.names()) || may_have_it(originals.names())) return *last;
    log(concat("the map ", in_quotes(*last), " is gone; starting on the default one"));
  }
  return std::string(kDefaultMapName);
}

Result<DiskLibrary> start_library(std::unique_ptr<DiskBackend> backend, std::string name,
                                  library::CatalogOptions catalog, const LogLine& log) {
  if (name.empty()) name = map_to_resume(*backend, *catalog.originals, log);
  // From here on, only the worker's thread touches the back end.
  auto worker = std::make_unique<ThreadWorker>(
      [folder = backend.get()] { return folder->maintain(Clock::now()); });
  auto library = std::make_unique<library::MapLibrary>(*backend, std::move(worker),
                                                       std::make_unique<ThreadWorker>(), catalog);
  Result<library::OpenedMap> map = library->open(std::move(name)).get();
  if (!map) return fail(map.error());
  return DiskLibrary{std::move(backend), std::move(library), std::move(*map)};
}

LogLine or_silence(const LogLine& log) {
  return log ? log : [](std::string_view) {};
}

}  // namespace

Result<> DiskLibrary::close() {
  library.reset();
  if (backend->loss().empty()) return {};
  return fail(backend->loss());
}

Result<DiskLibrary> open_disk_library(const DiskLibraryOptions& options) {
  const LogLine log = or_silence(options.log);
  auto backend = std::make_unique<DiskBackend>(options.folder, log, options.history_bytes);
  const auto saved = backend->lock().and_then([&] { return backend->names(); });
  if (!saved) return fail(saved.error());
  if (std::count(saved->begin(), saved->end(), kDefaultMapName) == 0) {
    write_default_map(*backend, log);
  }
  return start_library(std::move(backend), options.map, {}, log);
}

Result<DiskLibrary> open_room_library(const RoomLibraryOptions& options) {
  if (!is_room_name(options.room)) return fail("invalid room name: ", in_quotes(options.room));
  const LogLine log = or_silence(options.log);
  auto backend =
      std::make_unique<DiskBackend>(options.disk.maps_folder(options.room), log, kRoomHistoryBytes,
                                    std::make_unique<RoomAllowance>(options.disk, options.room));
  if (const Result<> locked = backend->lock(); !locked) return fail(locked.error());
  return start_library(std::move(backend), options.map, {&options.disk.library(), kMaxRoomMaps},
                       log);
}

}  // namespace qek::store
