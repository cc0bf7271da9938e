#include "server/library/map_library.hpp"

namespace qek::library {

Reply<OpenedMap> MapLibrary::open(std::string name, Room room) {
  return worker_->run([this, name = std::move(name), room] { return catalog_.open(name, room); });
}

Reply<OpenedMap> MapLibrary::switch_map(MapHandle handle, MapSwitch request) {
  return worker_->run([this, handle, request = std::move(request)] {
    return catalog_.switch_map(handle, request);
  });
}

Reply<> MapLibrary::log(MapHandle handle, LogChange change) {
  return worker_->run(
      [this, handle, change = std::move(change)] { return catalog_.log(handle, change); });
}

Reply<std::string> MapLibrary::save(MapHandle handle, std::string name) {
  return worker_->run(
      [this, handle, name = std::move(name)] { return catalog_.save(handle, name); });
}

Reply<MapNames> MapLibrary::list() {
  return worker_->run([this] { return catalog_.list(); });
}

void MapLibrary::close(MapHandle handle) {
  worker_->run([this, handle] { catalog_.close(handle); });
}

}  // namespace qek::library
