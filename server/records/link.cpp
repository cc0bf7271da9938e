#include "server/records/link.hpp"

#include <algorithm>

#include "replay/packed.hpp"
#include "replay/runs/lone_run.hpp"
#include "schemas/map_name.hpp"
#include "schemas/map_script.hpp"
#include "schemas/packed_map.hpp"
#include "schemas/speech.hpp"

namespace qek::records {
namespace {

// The first byte. A field that LinkFields gains is listed with the next version.
constexpr uint8_t kLinkFormat = 1;

struct LinkFields {
  std::string map_name;
  replay::CourseHash course = 0;
  Bytes map;  // empty for a shipped course
  std::string player;
  Bytes run;

  static void list_fields(auto&& field) {
    field("map_name", &LinkFields::map_name);
    field("course", &LinkFields::course);
    field("map", &LinkFields::map);
    field("player", &LinkFields::player);
    field("run", &LinkFields::run);
  }
};

bool has_name(std::span<const ShippedMap> known, std::string_view name) {
  return std::any_of(known.begin(), known.end(),
                     [&](const ShippedMap& each) { return each.name == to_lower(name); });
}

std::optional<Map> known_course_of(const Linked& linked, std::span<const ShippedMap> known) {
  const int version = linked.run->sim_version;
  return find_course(known, linked.map_name, replay::hash_course(linked.map, version), version);
}

// A run on a doctored copy must not pass for one on the course that everybody knows. The hash
// leaves out medals, signs and the title, so a course that matches takes those from the known one.
void tell_from_known_courses(Linked& linked, std::span<const ShippedMap> known) {
  if (std::optional<Map> course = known_course_of(linked, known)) {
    linked.map = std::move(*course);
  } else if (has_name(known, linked.map_name)) {
    linked.map_name += "-edited";
  }
}

Result<> check_run(const Map& map, const replay::RecordedRun& run) {
  if (map.spawns.empty()) {
    return fail("its course has no spawn point, so nothing proves where the run began");
  }
  Collider collider;
  if (!replay::time_run(map, run, collider)) return fail("replayed, its run does not finish");
  return {};
}

}  // namespace

std::vector<ShippedMap> linkable_maps() {
  std::vector<ShippedMap> maps = former_maps();
  maps.insert(maps.begin(), shipped_maps().begin(), shipped_maps().end());
  return maps;
}

std::optional<Map> find_course(std::span<const ShippedMap> known, std::string_view name,
                               replay::CourseHash hash, int sim_version) {
  for (const ShippedMap& each : known) {
    if (each.name != name) continue;
    Result<Map> map = run_map_script(each.script);
    if (map && replay::hash_course(*map, sim_version) == hash) return std::move(*map);
  }
  return std::nullopt;
}

Result<Bytes> encode_link(const Linked& linked, std::span<const ShippedMap> known) {
  LinkFields fields{.map_name = linked.map_name, .player = linked.player};
  if (const auto& run = linked.run) {
    if (const Result<> checked = check_run(linked.map, *run); !checked)
      return fail(checked.error());
    fields.run = replay::encode_run(*run);
    fields.course = replay::hash_course(linked.map, run->sim_version);
  }
  if (!linked.run || !known_course_of(linked, known)) fields.map = pack_map(linked.map);
  Bytes bytes{kLinkFormat};
  replay::pack(bytes, fields, kLinkFormat);
  return bytes;
}

Result<Linked> decode_link(ByteView bytes, std::span<const ShippedMap> known) {
  if (!bytes.empty() && bytes[0] > kLinkFormat) return fail("it is from a newer Qek");
  LinkFields fields;
  if (bytes.empty() || !replay::unpack_all(bytes.subspan(1), fields, bytes[0]) ||
      !is_map_name(fields.map_name)) {
    return fail("it is damaged");
  }
  Linked linked{fields.map_name, {}, fitted(fields.player, kMaxNameCharacters)};
  if (!fields.run.empty()) {
    Result<replay::RecordedRun> run = replay::decode_run(fields.run);
    if (!run) return fail(run.error());
    linked.run = std::move(*run);
  }
  if (linked.run && fields.map.empty()) {
    const auto map = find_course(known, fields.map_name, fields.course, linked.run->sim_version);
    if (!map)
      return fail("it needs a version of ", in_quotes(fields.map_name), " from a newer Qek");
    linked.map = *map;
  } else if (const Result<Map> map = unpack_map(fields.map)) {
    linked.map = *map;
    if (linked.run) tell_from_known_courses(linked, known);
  } else {
    return fail(map.error());
  }
  if (!linked.run) return linked;
  return check_run(linked.map, *linked.run).map([&] { return std::move(linked); });
}

}  // namespace qek::records
