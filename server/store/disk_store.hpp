#pragma once

#include <memory>
#include <string>

#include "server/host/log_line.hpp"
#include "server/host/map_store.hpp"
#include "server/store/files.hpp"

namespace qek::store {

struct DiskStoreOptions {
  Path folder;
  std::string map;  // empty to resume the map that was current
  LogLine log;
};

struct OpenedStore {
  // Works on a thread of its own. Destroying it finishes every request and saves everything.
  std::unique_ptr<host::MapStore> store;
  host::NamedMap map;
};

// Locks the folder, which it makes if need be, and recovers the map to start on. A folder that
// cannot be written is no error: the store then refuses each edit with the reason.
Result<OpenedStore> open_disk_store(const DiskStoreOptions& options);

}  // namespace qek::store
