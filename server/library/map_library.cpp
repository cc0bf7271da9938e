#include "server/library/map_library.hpp"

namespace qek::library {

Reply<OpenedMap> MapLibrary::open(std::string name, Room room) {
  return worker_->run(
      [this, name = std::move(name), room] { return catalog_at_rest().open(name, room); });
}

Reply<OpenedMap> MapLibrary::switch_map(MapHandle handle, MapSwitch request) {
  return worker_->run([this, handle, request = std::move(request)] {
    return catalog_at_rest().switch_map(handle, request);
  });
}

Reply<> MapLibrary::log(MapHandle handle, LogChange change) {
  return worker_->run(
      [this, handle, change = std::move(change)] { return catalog_.log(handle, change); });
}

Reply<std::string> MapLibrary::save(MapHandle handle, std::string name) {
  const auto answer = std::make_shared<std::promise<Result<std::string>>>();
  Reply<std::string> reply = answer->get_future();
  worker_->run([this, handle, name = std::move(name), answer] {
    copying_ = copier_->run(
        [saving = catalog_at_rest().save(handle, name), answer] { answer->set_value(saving()); });
  });
  return reply;
}

Reply<MapNames> MapLibrary::list() {
  return worker_->run([this] { return catalog_.list(); });
}

void MapLibrary::close(MapHandle handle) {
  worker_->run([this, handle] { catalog_at_rest().close(handle); });
}

Catalog& MapLibrary::catalog_at_rest() {
  if (copying_.valid()) copying_.get();
  return catalog_;
}

}  // namespace qek::library
