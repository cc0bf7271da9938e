#include "server/store/maps/library_folder.hpp"

namespace qek::store {

Result<std::string> LibraryFolder::stamp_of_saved(const std::string& name) {
  const MapStamps stamps = stamps_of(MapPaths(folder_, name));
  std::string text;
  if (!stamps.cmap && !stamps.log) return text;
  for (const std::optional<FileStamp>& each : {stamps.cmap, stamps.cfg, stamps.log}) {
    const FileStamp stamp = each.value_or(FileStamp());
    const auto written = static_cast<int64_t>(stamp.written.time_since_epoch().count());
    text += concat(stamp.inode, ' ', stamp.size, ' ', written, ' ');
  }
  return text;
}

}  // namespace qek::store
