#include "server/store/disk_library.hpp"

#include <algorithm>

#include "maps/shipped.hpp"
#include "schemas/map_name.hpp"
#include "server/store/thread_worker.hpp"

namespace qek::store {
namespace {

void write_default_map(DiskBackend& backend, const LogLine& log) {
  const std::string name(kDefaultMapName);
  const Result<> written =
      build_shipped_map(name).and_then([&](const Map& map) { return backend.write(name, map); });
  if (!written) log(concat(written.error(), "; edits are refused while that lasts"));
}

std::string map_to_resume(const DiskBackend& backend, const library::MapNames& saved,
                          const LogLine& log) {
  if (const std::optional<std::string> last = backend.last_main()) {
    if (std::count(saved.begin(), saved.end(), *last) > 0 || find_shipped_map(*last)) return *last;
    log(concat("the map ", in_quotes(*last), " is gone; starting on the default one"));
  }
  return std::string(kDefaultMapName);
}

}  // namespace

Result<> DiskLibrary::close() {
  library.reset();
  if (backend->loss().empty()) return {};
  return fail(backend->loss());
}

Result<DiskLibrary> open_disk_library(const DiskLibraryOptions& options) {
  const LogLine log = options.log ? options.log : [](std::string_view) {};
  auto backend = std::make_unique<DiskBackend>(options.folder, log, options.history_bytes);
  const auto saved = backend->lock().and_then([&] { return backend->names(); });
  if (!saved) return fail(saved.error());
  if (std::count(saved->begin(), saved->end(), kDefaultMapName) == 0) {
    write_default_map(*backend, log);
  }
  const std::string name = options.map.empty() ? map_to_resume(*backend, *saved, log) : options.map;

  // From here on, only the worker's thread touches the back end.
  auto worker = std::make_unique<ThreadWorker>(
      [folder = backend.get()] { return folder->maintain(Clock::now()); });
  auto library = std::make_unique<library::MapLibrary>(*backend, std::move(worker),
                                                       std::make_unique<ThreadWorker>());
  Result<library::OpenedMap> map = library->open(name).get();
  if (!map) return fail(map.error());
  return DiskLibrary{std::move(backend), std::move(library), std::move(*map)};
}

}  // namespace qek::store
