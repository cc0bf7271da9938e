#include "sim/life.hpp"

#include <algorithm>

#include "sim/burial.hpp"
#include "sim/operations.hpp"
#include "sim/spawn_choice.hpp"
#include "sim/world/sweep.hpp"
#include "sim/zones/restart.hpp"

namespace qek {

void spawn_player(State& state, Player& player, Events& events, Collider& collider,
                  WorkBudget& search) {
  QEK_OPERATION("spawn", player.id);
  const SpawnPoint point = choose_spawn(state, player.id, collider, search);
  QEK_NOTE("spawn point", point);
  player.life = Life::alive;
  if (state.sim_version >= 2) {
    place_player(collider, player, point.position, search);
    begin_run(state.map, player, point);
  } else {
    player.body = resting_body(collider, point.position);
  }
  player.aim = {.yaw = point.yaw};
  player.health = kFullHealth;
  player.reload_ticks = 0;
  player.respawn_ticks = 0;
  player.protection_ticks = static_cast<uint16_t>(to_ticks(state.map.rules.spawn_protection));
  events.emplace_back(Spawned{player.id, point});
}

void hurt_player(State& state, Player& victim, int damage, PlayerId attacker, Vec3 from,
                 Events& events) {
  if (damage <= 0 || state.round.is_over()) return;
  QEK_ASSERT(victim.health >= 0 && victim.health <= kMaxHealth);
  const auto amount = static_cast<int16_t>(std::min<int>(damage, victim.health));
  victim.health = static_cast<int16_t>(victim.health - amount);
  events.emplace_back(Damaged{victim.id, attacker, amount, from});
  if (victim.health == 0) kill_player(state, victim, attacker, events);
}

void kill_player(State& state, Player& victim, PlayerId killer, Events& events) {
  victim.life = Life::dead;
  victim.health = 0;
  victim.body = {.position = victim.body.position};
  victim.respawn_ticks = static_cast<uint16_t>(to_ticks(state.map.rules.respawn_delay));
  ++victim.deaths;
  Player* scorer = state.find_player(killer);
  if (scorer != nullptr && scorer != &victim) ++scorer->frags;
  events.emplace_back(Killed{killer, victim.id});
}

void displace_player(Collider& collider, Player& player, Vec3 position, Events& events) {
  const std::optional<Vec3> free = nearest_free_position(collider, position);
  if (!free) return;
  player.body = resting_body(collider, *free);
  events.emplace_back(Displaced{player.id});
}

void free_player(Collider& collider, Player& player, Events& events) {
  if (!is_free(collider, player.body.position)) {
    displace_player(collider, player, player.body.position, events);
  }
}

}  // namespace qek
