#include "server/library/memory_backend.hpp"

namespace qek::library {

Result<MapNames> MemoryBackend::names() {
  MapNames names;
  names.reserve(maps_.size());
  for (const auto& entry : maps_) names.push_back(entry.first);
  return names;
}

Result<> MemoryBackend::write(const std::string& name, const Map& map) {
  const Result<> allowed = on_write ? on_write(name, map) : Result<>();
  return allowed.map([&] { maps_[name] = map; });
}

}  // namespace qek::library
