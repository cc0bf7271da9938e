#include "server/library/map_library.hpp"

namespace qek::library {

Reply<OpenedMap> MapLibrary::open(std::string name) { return switch_map(OpenMap{std::move(name)}); }

Reply<OpenedMap> MapLibrary::switch_map(MapSwitch request) {
  return worker_->run(
      [this, request = std::move(request)] { return catalog_at_rest().switch_map(request); });
}

Reply<> MapLibrary::log(MapHandle handle, LogChange change) {
  return worker_->run(
      [this, handle, change = std::move(change)] { return catalog_.log(handle, change); });
}

Reply<std::string> MapLibrary::save(MapHandle handle, std::string name) {
  return copy(
      [this, handle, name = std::move(name)] { return catalog_at_rest().save(handle, name); });
}

Reply<std::string> MapLibrary::publish(std::string name, Map map) {
  return copy(
      [this, name = std::move(name), map = std::move(map)] { return catalog_.publish(name, map); });
}

Reply<MapNames> MapLibrary::list() {
  return worker_->run([this] { return catalog_.list(); });
}

void MapLibrary::close() {
  worker_->run([this] { catalog_at_rest().close(); });
}

Catalog& MapLibrary::catalog_at_rest() {
  if (copying_.valid()) copying_.get();
  return catalog_;
}

Reply<std::string> MapLibrary::copy(std::function<Catalog::Saving()> prepare) {
  const auto answer = std::make_shared<std::promise<Result<std::string>>>();
  Reply<std::string> reply = answer->get_future();
  worker_->run([this, prepare = std::move(prepare), answer] {
    copying_ = copier_->run([saving = prepare(), answer] { answer->set_value(saving()); });
  });
  return reply;
}

}  // namespace qek::library
