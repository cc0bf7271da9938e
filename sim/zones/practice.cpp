#include "sim/zones/practice.hpp"

#include <algorithm>

#include "sim/burial.hpp"
#include "sim/world/sweep.hpp"
#include "sim/zones/course.hpp"

namespace qek {
namespace {

// The checkpoint after this one, or else the first finish.
std::optional<Box> goal_after(const Zones& zones, size_t checkpoint) {
  if (checkpoint + 1 < zones.checkpoints().size()) return zones.checkpoints()[checkpoint + 1];
  for (const Zone& zone : zones) {
    if (zone.kind == ZoneKind::finish) return zone.box;
  }
  return std::nullopt;
}

// The player as they would be, with the savepoint's times moved onto their own clock.
Player restored(Player player, const Savepoint& saved) {
  const uint32_t shift = player.commands - saved.commands;
  const SpawnPoint spawn = player.run.spawn;
  player.body = saved.body;
  player.aim = {saved.aim.yaw, std::clamp<int16_t>(saved.aim.pitch, -kQuarterTurn, kQuarterTurn)};
  player.reload_ticks = saved.reload_ticks;
  player.rockets = saved.rockets;
  for (Rocket& rocket : player.rockets) rocket.command += shift;
  player.run = saved.run;
  player.run.started.command += shift;
  player.run.spawn = spawn;  // a clean run may start from there
  player.run.is_clean = false;
  player.is_buried = false;
  player.has_just_arrived = false;
  return player;
}

}  // namespace

void save(const Player& player, Savepoint& saved) {
  const size_t rockets = std::min(player.rockets.size(), Savepoint::kMaxRockets);
  saved.body = player.body;
  saved.aim = player.aim;
  saved.reload_ticks = player.reload_ticks;
  saved.rockets.assign(player.rockets.end() - static_cast<ptrdiff_t>(rockets),
                       player.rockets.end());
  saved.run = player.run;
  saved.commands = player.commands;
}

Savepoint savepoint_of(const Player& player) {
  Savepoint saved;
  save(player, saved);
  return saved;
}

std::optional<Savepoint> savepoint_at_checkpoint(const Map& map, size_t checkpoint) {
  if (checkpoint >= map.zones.checkpoints().size()) return std::nullopt;
  const Vec3 foot = foot_of(map.zones.checkpoints()[checkpoint]);
  Savepoint saved{.body = {Hull(map.rules.scale).clamped(foot)}};
  if (const std::optional<Box> goal = goal_after(map.zones, checkpoint)) {
    saved.aim.yaw = aim_along(horizontal(foot_of(*goal) - foot)).yaw;
  }
  saved.run.phase = RunPhase::running;
  saved.run.splits.resize(checkpoint + 1);
  saved.run.checkpoint_yaw = saved.aim.yaw;
  return saved;
}

void restore(const Map& map, Player& player, const Savepoint& saved, Events& events,
             Collider& collider) {
  if (!may_restore(map, player)) return;
  if (saved.rockets.size() > (allows_practice(map) ? Savepoint::kMaxRockets : 0)) return;
  Player after = restored(player, saved);
  if (!is_well_formed(after, collider.hull())) return;
  if (!allows_practice(map))
    after.reload_ticks = player.reload_ticks;  // or it would reload at once
  player = std::move(after);
  player.body.velocity = within_max_speed(player.body.velocity, map.rules);
  // The map may have been edited since.
  if (!player.is_editing() && !is_free(collider, player.body.position)) {
    WorkBudget search{kSearchNodesPerCommand};
    place_player(collider, player, player.body.position, search);
  }
  events.emplace_back(
      Teleported{player.id, {player.body.position, player.aim.yaw}, true, TeleportCause::practice});
}

}  // namespace qek
