#include "maps/shipped.hpp"

#include <vector>

#include "schemas/embedded_file.hpp"
#include "schemas/map_name.hpp"
#include "schemas/map_script.hpp"

namespace qek {

std::span<const EmbeddedFile> embedded_map_scripts();
std::span<const EmbeddedFile> embedded_former_scripts();

namespace {

std::vector<ShippedMap> list_shipped_maps() {
  std::vector<ShippedMap> maps;
  for (const EmbeddedFile& file : embedded_map_scripts()) {
    const std::string_view name = file.name.substr(0, file.name.rfind('.'));
    maps.insert(name == kDefaultMapName ? maps.begin() : maps.end(), {name, file.content});
  }
  return maps;
}

}  // namespace

std::span<const ShippedMap> shipped_maps() {
  static const std::vector<ShippedMap> maps = list_shipped_maps();
  return maps;
}

std::vector<ShippedMap> former_maps() {
  std::vector<ShippedMap> maps;
  for (const EmbeddedFile& file : embedded_former_scripts()) {
    maps.push_back({file.name.substr(0, file.name.find('.')), file.content});
  }
  return maps;
}

const ShippedMap* find_shipped_map(std::string_view name) {
  for (const ShippedMap& map : shipped_maps()) {
    if (map.name == name) return &map;
  }
  return nullptr;
}

Result<Map> build_shipped_map(std::string_view name) {
  const ShippedMap* map = find_shipped_map(name);
  if (map == nullptr) return fail("no shipped map is called ", in_quotes(name));
  return run_map_script(map->script).map_error([&](const std::string& why) {
    return concat(name, ".edits: ", why);
  });
}

}  // namespace qek
