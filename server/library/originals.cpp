#include "server/library/originals.hpp"

#include <algorithm>

#include "maps/shipped.hpp"

namespace qek::library {
namespace {

class ShippedOriginals final : public Originals {
  Result<MapNames> names() override {
    MapNames names;
    for (const ShippedMap& map : shipped_maps()) names.emplace_back(map.name);
    return names;
  }
  Result<Map> read(const std::string& name) override { return build_shipped_map(name); }
};

}  // namespace

Originals& shipped_originals() {
  static ShippedOriginals originals;
  return originals;
}

MapNames merged(MapNames names, const MapNames& more) {
  names.insert(names.end(), more.begin(), more.end());
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace qek::library
