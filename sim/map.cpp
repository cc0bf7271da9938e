#include "sim/map.hpp"

#include <algorithm>

namespace qek {
namespace {

bool is_within_size_limit(const Node& world) {
  return world.cmap_bytes() <= kMaxCmapBytes - kCmapHeaderBytes;
}

bool are_well_formed(const std::vector<SpawnPoint>& spawns) {
  return spawns.size() <= kMaxSpawnPoints &&
         std::all_of(spawns.begin(), spawns.end(),
                     [](const SpawnPoint& spawn) { return is_in_world(spawn.position); });
}

std::optional<Refusal> change_world(Node& world, const auto& edit, WorkBudget& work) {
  if (!is_well_formed(edit)) return Refusal::malformed;
  Node result = edited(world, edit, work);
  if (work.exceeded()) return Refusal::too_much_work;
  if (!is_within_size_limit(result)) return Refusal::map_too_large;
  world = std::move(result);
  return std::nullopt;
}

std::optional<Refusal> change_rule(Rules& rules, const SetRule& set) {
  if (set.rule >= kRules.size() || !kRules[set.rule].allows(set.value)) return Refusal::malformed;
  rules.*kRules[set.rule].member = set.value;
  return std::nullopt;
}

std::optional<Refusal> change_spawns(Map& map, const SetSpawns& set) {
  if (!are_well_formed(set.spawns)) return Refusal::malformed;
  map.spawns = set.spawns;
  return std::nullopt;
}

bool are_well_formed(const SetBots& bots) {
  return bots.count <= kMaxMapBots && bots.skill < kBotSkillNames.size();
}

std::optional<Refusal> change_bots(Map& map, const SetBots& set) {
  if (!are_well_formed(set)) return Refusal::malformed;
  map.bots = set.count;
  map.bot_skill = set.skill;
  return std::nullopt;
}

std::optional<Refusal> change_title(Map& map, const SetTitle& set) {
  if (!is_map_text(set.title)) return Refusal::malformed;
  map.title = set.title;
  return std::nullopt;
}

bool are_well_formed(const std::vector<Zone>& zones) {
  return zones.size() <= kMaxZones && std::all_of(zones.begin(), zones.end(), [](const Zone& zone) {
           return is_well_formed(zone);
         });
}

std::optional<Refusal> change_zones(Map& map, const SpliceZones& splice, WorkBudget& work) {
  constexpr int64_t kNodesPerZone = 8;  // copying and indexing one takes as long
  std::vector<Zone> list = map.zones.list();
  if (size_t{splice.index} + splice.removed > list.size()) return Refusal::malformed;
  const auto first = list.begin() + splice.index;
  list.insert(list.erase(first, first + splice.removed), splice.added.begin(), splice.added.end());
  if (list.size() > kMaxZones || !are_well_formed(splice.added)) return Refusal::malformed;
  work.visit(static_cast<int64_t>(list.size()) * kNodesPerZone);
  map.zones = Zones(std::move(list));
  return std::nullopt;
}

}  // namespace

int first_version_with(const MapChange& change) {
  if (const auto* set = std::get_if<SetRule>(&change)) {
    return set->rule < kRules.size() ? kRules[set->rule].since : kSimVersion;
  }
  if (const auto* splice = std::get_if<SpliceZones>(&change)) {
    int version = first_version_with(ZoneKind::start);
    for (const Zone& zone : splice->added)
      version = std::max(version, first_version_with(zone.kind));
    return version;
  }
  return change.index() <= MapChange(SetSpawns{}).index() ? kFirstSimVersion : 2;
}

Map as_in_version(Map map, int sim_version) {
  if (sim_version == kSimVersion) return map;
  for (const RuleInfo& rule : kRules) {
    if (rule.since > sim_version) map.rules.*rule.member = rule.standard;
  }
  std::vector<Zone> zones = map.zones.list();
  std::erase_if(zones,
                [&](const Zone& zone) { return first_version_with(zone.kind) > sim_version; });
  map.zones = Zones(std::move(zones));
  return map;
}

std::string_view describe(Refusal refusal) {
  switch (refusal) {
    case Refusal::too_much_work:
      return "too much to change at once; try a smaller box or a larger grid";
    case Refusal::map_too_large: return "the map would be larger than 32 MiB";
    case Refusal::malformed: break;
  }
  return "a value is out of range";
}

std::optional<Refusal> apply_change(Map& map, const MapChange& change, WorkBudget& work) {
  return std::visit(
      Overloaded{[&](const SetRule& set) { return change_rule(map.rules, set); },
                 [&](const SetSpawns& set) { return change_spawns(map, set); },
                 [&](const SetBots& set) { return change_bots(map, set); },
                 [&](const SetTitle& set) { return change_title(map, set); },
                 [&](const SpliceZones& splice) { return change_zones(map, splice, work); },
                 [&](const auto& edit) { return change_world(map.world, edit, work); }},
      change);
}

std::optional<Refusal> apply_change(Map& map, const MapChange& change) {
  WorkBudget work;
  return apply_change(map, change, work);
}

bool is_well_formed(const Map& map) {
  const auto& [world, spawns, rules, bots, bot_skill, title, zones] =
      map;  // so that none is forgotten
  return world.levels() < kWorldLog2 && is_within_size_limit(world) && are_well_formed(spawns) &&
         is_well_formed(rules) && are_well_formed(SetBots{bots, bot_skill}) && is_map_text(title) &&
         are_well_formed(zones.list());
}

bool is_in_world(Vec3 point) {
  const auto fits = [](float coordinate) { return coordinate >= 0 && coordinate <= kWorldSize; };
  return fits(point.x) && fits(point.y) && fits(point.z);
}

}  // namespace qek
