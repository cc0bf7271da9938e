#include "sim/blast.hpp"

#include "sim/life.hpp"
#include "sim/operations.hpp"
#include "sim/world/ray.hpp"

namespace qek {
namespace {

bool is_in_sight(Collider& collider, Vec3 eye, Vec3 blast, std::optional<Vec3> seen_from) {
  if (!seen_from) return can_see(collider, eye, blast);
  const Vec3 offset = eye - *seen_from;
  return !cast_at_geometry(collider, {*seen_from, direction_or(offset, kUp), glm::length(offset)});
}

void apply_blast(State& state, Player& player, const Exploded& blast, std::optional<Vec3> seen_from,
                 Events& events, Collider& collider) {
  const Rules& rules = state.map.rules;
  const Vec3 eye = player.eye(rules.scale);
  const bool is_owner = player.id == blast.owner;
  // The owner's distance is to the feet, so that a jump is as strong crouched as standing.
  const float distance = glm::distance(is_owner ? player.body.position : eye, blast.position);
  const float strength = 1 - distance / (rules.rocket_radius * rules.scale);
  QEK_NOTE("strength of a blast", player.id, distance, strength);
  int damage = player.id == blast.struck ? static_cast<int>(rules.direct_bonus) : 0;
  if (strength > 0 && is_in_sight(collider, eye, blast.position, seen_from)) {
    const float push = strength * rules.rocket_force * (is_owner ? rules.self_knockback : 1);
    QEK_NOTE("force of a blast", push);
    push_body(player.body, direction_or(eye - blast.position, kUp) * (push * rules.scale), rules);
    if (!is_owner) player.run.is_clean = false;
    events.emplace_back(Pushed{player.id, blast.owner});
    if (!is_owner) damage += static_cast<int>(strength * rules.splash_damage);
  }
  QEK_NOTE("damage", damage);
  hurt_player(state, player, damage, blast.owner, blast.position, events);
}

}  // namespace

void explode(State& state, const Exploded& blast, Events& events, Collider& collider,
             std::optional<Vec3> seen_from) {
  QEK_ASSERT(collider.world() == state.map.world);
  QEK_OPERATION("blast", blast.position);
  events.emplace_back(blast);
  for (Player& player : state.players) {
    const bool is_owner = player.id == blast.owner;
    // Alone, the rocket would have flown on.
    if (is_owner && blast.struck != kNobody) player.run.is_clean = false;
    if (player.is_immune() || (!is_owner && state.map.rules.pvp == 0)) continue;
    apply_blast(state, player, blast, seen_from, events, collider);
  }
}

}  // namespace qek
