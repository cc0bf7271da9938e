#include "frontends/c/api/handles.hpp"
#include "frontends/c/api/inputs.hpp"
#include "maps/shipped.hpp"
#include "schemas/map_file.hpp"
#include "schemas/map_name.hpp"
#include "server/store/map_files.hpp"

using namespace qek;
using namespace qek::capi;

static_assert(ZoneKind{QEK_ZONE_SIGN} == ZoneKind::sign &&
                  kZoneKindNames.size() == QEK_ZONE_SIGN + 1,
              "qek.h lists every kind of zone");
static_assert(kMaxMapTextBytes < QEK_TEXT_SIZE && kMaxMapNameBytes < QEK_NAME_SIZE);

const char* qek_shipped_map_name(size_t index) {
  static const std::vector<std::string> kNames = [] {
    std::vector<std::string> names;
    for (const ShippedMap& map : shipped_maps()) names.emplace_back(map.name);
    return names;
  }();
  return index < kNames.size() ? kNames[index].c_str() : nullptr;
}

const char* qek_rule_name(size_t index) {
  return index < kRules.size() ? kRules[index].name : nullptr;
}

qek_error* qek_map_load(const char* path_or_name, qek_map** map) {
  return guarded([&] {
    required(map, "map");
    const std::string path(read_text(path_or_name, "path_or_name"));
    // A program means the same map in any working folder.
    const bool is_shipped = find_shipped_map(path) != nullptr;
    Map loaded =
        value_or_reject(is_shipped ? build_shipped_map(path) : store::load_map_or_shipped(path),
                        QEK_ERROR_BAD_DATA);
    *map = new qek_map{
        {}, map_name_for_file(store::Path(path).filename().string()), std::move(loaded)};
  });
}

qek_error* qek_map_read(const void* bytes, size_t size, const char* name, qek_map** map) {
  return guarded([&] {
    required(map, "map");
    Map read = value_or_reject(read_uploaded_map(read_bytes(bytes, size)), QEK_ERROR_BAD_DATA);
    *map = new qek_map{{}, map_name_for_file(name != nullptr ? name : ""), std::move(read)};
  });
}

qek_error* qek_map_save(const qek_map* map, const char* path) {
  return guarded([&] {
    value_or_reject(store::save_map(read_text(path, "path"), checked(map).map), QEK_ERROR_REFUSED);
  });
}

void qek_map_destroy(qek_map* map) { destroy(map); }

qek_error* qek_map_get_info(const qek_map* map, qek_map_info* info, size_t info_size) {
  return guarded([&] {
    qek_map_info written{.world_hash = checked(map).map.world.hash()};
    write_text(written.name, map->name);
    write_text(written.title, map->map.title);
    StructOutput(info, info_size, "info").write(written);
  });
}

qek_error* qek_map_rule(const qek_map* map, const char* name, float* value) {
  return guarded([&] {
    const std::optional<uint8_t> rule = find_rule(read_text(name, "name"));
    if (!rule) reject(QEK_ERROR_BAD_ARGUMENT, "there is no rule ", in_quotes(name));
    required(value, "value") = checked(map).map.rules.*kRules[*rule].member;
  });
}

qek_error* qek_map_spawns(const qek_map* map, qek_spawn_point* spawns, size_t spawn_size,
                          size_t capacity, size_t* count) {
  return guarded([&] {
    const std::vector<SpawnPoint>& all = checked(map).map.spawns;
    ListOutput list(spawns, spawn_size, capacity, count);
    for (const SpawnPoint& spawn : all) list.add({c_vector(spawn.position), c_yaw(spawn.yaw)});
  });
}

qek_error* qek_map_zones(const qek_map* map, qek_zone* zones, size_t zone_size, size_t capacity,
                         size_t* count) {
  return guarded([&] {
    const Zones& all = checked(map).map.zones;
    ListOutput list(zones, zone_size, capacity, count);
    for (const Zone& zone : all) {
      qek_zone written{static_cast<uint32_t>(zone.kind), c_vector(zone.box.min),
                       c_vector(zone.box.max), c_vector(zone.target)};
      write_text(written.text, zone.text);
      list.add(written);
    }
  });
}
