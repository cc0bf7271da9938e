#include "sim/blast.hpp"

#include "sim/life.hpp"
#include "sim/world/ray.hpp"

namespace qek {
namespace {

void apply_blast(State& state, Player& player, const Exploded& blast, Events& events,
                 Collider& collider) {
  const Rules& rules = state.map.rules;
  const bool is_owner = player.id == blast.owner;
  // The owner's distance is to the feet, so that a jump is as strong crouched as standing.
  const float distance =
      glm::distance(is_owner ? player.body.position : player.eye(), blast.position);
  const float strength = 1 - distance / rules.rocket_radius;
  int damage = player.id == blast.struck ? static_cast<int>(rules.direct_bonus) : 0;
  if (strength > 0 && can_see(collider, player.eye(), blast.position)) {
    const float push = strength * rules.rocket_force * (is_owner ? rules.self_knockback : 1);
    push_body(player.body, direction_or(player.eye() - blast.position, kUp) * push, rules);
    events.emplace_back(Pushed{player.id, blast.owner});
    if (!is_owner) damage += static_cast<int>(strength * rules.splash_damage);
  }
  hurt_player(state, player, damage, blast.owner, blast.position, events);
}

}  // namespace

void explode(State& state, const Exploded& blast, Events& events, Collider& collider) {
  QEK_ASSERT(collider.world() == state.map.world);
  events.emplace_back(blast);
  for (Player& player : state.players) {
    if (!player.is_immune()) apply_blast(state, player, blast, events, collider);
  }
}

}  // namespace qek
