#include "server/store/maps/log_history.hpp"

#include <map>

#include "replay/edit_log.hpp"
#include "server/store/maps/guarded_file.hpp"

namespace qek::store {

std::string ending_for(LogHistory::Keeping keeping) {
  return concat(keeping == LogHistory::Keeping::for_good ? "" : ".auto", replay::kEditLogExtension);
}

Result<Path> LogHistory::keep(const Path& log, Keeping keeping) {
  const std::lock_guard lock(mutex_);
  return keep_copy(log, folder_ / log.stem(), ending_for(keeping));
}

void LogHistory::trim() {
  const std::lock_guard lock(mutex_);
  std::multimap<std::string, Path, std::greater<>> newest_first;
  for (const Path& path : entries_of(folder_)) {
    // NAME.TIME.auto.qekl, and a map's name has no dot.
    const std::string name = path.filename();
    if (name.ends_with(ending_for(Keeping::while_there_is_space)))
      newest_first.emplace(name.substr(name.find('.')), path);
  }
  uint64_t bytes = 0;
  size_t count = 0;
  for (const auto& [time, path] : newest_first) {
    bytes += stamp_of(path).value_or(FileStamp()).size;
    if (bytes <= budget_bytes_ && ++count <= kMaxExpiringLogs) continue;
    remove_file(path);
    log_line_(concat("deleted ", path.string(), " to keep within --history-budget"));
  }
}

}  // namespace qek::store
