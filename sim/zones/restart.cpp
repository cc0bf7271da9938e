#include "sim/zones/restart.hpp"

#include <algorithm>

#include "sim/burial.hpp"
#include "sim/zones/timing.hpp"

namespace qek {
namespace {

// The map's spawn points may have been moved since.
SpawnPoint spawn_nearest(const Map& map, SpawnPoint last) {
  const auto is_nearer = [&](const SpawnPoint& a, const SpawnPoint& b) {
    return length_squared(a.position - last.position) < length_squared(b.position - last.position);
  };
  const std::vector<SpawnPoint> spawns = spawns_in_use(map);
  const auto nearest = std::min_element(spawns.begin(), spawns.end(), is_nearer);
  return nearest == spawns.end() ? last : *nearest;
}

}  // namespace

std::vector<SpawnPoint> spawns_in_use(const Map& map) {
  if (!map.zones.has_start()) return map.spawns;
  std::vector<SpawnPoint> spawns;
  const Hull hull(map.rules.scale);
  for (const SpawnPoint& spawn : map.spawns) {
    bool is_inside = false;
    for_each_overlap(map.zones, Leg{spawn.position, spawn.position}, hull,
                     [&](const Zone& zone, const Overlap& /*overlap*/) {
                       is_inside = is_inside || zone.kind == ZoneKind::start;
                     });
    if (is_inside) spawns.push_back(spawn);
  }
  return spawns.empty() ? map.spawns : spawns;
}

void restart(const Map& map, Player& player, Events& events, Collider& collider) {
  SpawnPoint spawn = spawn_nearest(map, player.run.spawn);
  WorkBudget search{kSearchNodesPerCommand};
  place_player(collider, player, spawn.position, search);
  spawn.position = player.body.position;
  player.aim = {.yaw = spawn.yaw};
  player.reload_ticks = 0;
  begin_run(map, player, spawn);
  events.emplace_back(Teleported{player.id, spawn, true, TeleportCause::restart});
}

void begin_run(const Map& map, Player& player, SpawnPoint spawn) {
  // In a fight, the rockets of the dead fly on.
  if (allows_restart(map)) player.rockets.clear();
  player.run = {.spawn = spawn,
                .is_clean = !player.god && !player.is_buried && player.rockets.empty()};
}

bool takes_rockets_away(const Event& event, const Map& map) {
  if (const auto* moved = std::get_if<Teleported>(&event)) {
    return moved->cause == TeleportCause::restart || moved->cause == TeleportCause::practice;
  }
  return std::holds_alternative<Spawned>(event) && allows_restart(map);
}

}  // namespace qek
