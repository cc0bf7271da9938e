#include "sim/rocket.hpp"

#include "sim/blast.hpp"
#include "sim/impact.hpp"
#include "sim/operations.hpp"

namespace qek {
namespace {

// In player units.
constexpr float kBurstBeforeImpact = 0.5F;

// A blast is seen from a little way back along the flight. The impact itself may be in the crack
// between two cubes that meet only at an edge, where simulation 1 lets both sides see it.
void burst(State& state, const Player& owner, const Rocket& rocket, const Impact& impact,
           Events& events, Collider& collider) {
  std::optional<Vec3> seen_from;
  if (state.sim_version >= 2) {
    seen_from = impact.point - rocket.direction * (kBurstBeforeImpact * collider.scale());
  }
  explode(state, {owner.id, rocket.command, impact.point, impact.struck}, events, collider,
          seen_from);
}

// False once the rocket has exploded.
bool fly_rocket(State& state, Player& owner, Rocket& rocket, Events& events, Collider& collider) {
  const Ray path{rocket.position(), rocket.direction, rocket.speed * kTickSeconds};
  QEK_OPERATION("rocket", rocket.command, path.origin, path.length);
  std::optional<Impact> impact = first_impact(state, owner.id, path, collider);
  ++rocket.age_ticks;
  if (!impact && rocket.age_ticks >= kRocketLifeTicks) impact = Impact{rocket.position()};
  if (impact) burst(state, owner, rocket, *impact, events, collider);
  return !impact;
}

}  // namespace

void fire_rocket(State& state, Player& shooter, Events& events, Collider& collider) {
  const float scale = state.map.rules.scale;
  const Ray barrel{shooter.eye(scale), view_dir(shooter.aim), kMuzzleDistance * scale};
  QEK_OPERATION("shot", barrel.origin, barrel.direction);
  const std::optional<Impact> impact = first_impact(state, shooter.id, barrel, collider);
  const Rocket rocket{.command = shooter.commands,
                      .origin = impact ? impact->point : barrel.at(barrel.length),
                      .direction = barrel.direction,
                      .speed = state.map.rules.rocket_speed * scale};
  shooter.reload_ticks = static_cast<uint16_t>(to_ticks(state.map.rules.fire_interval));
  shooter.protection_ticks = 0;
  events.emplace_back(Fired{shooter.id, rocket});
  if (impact) {
    burst(state, shooter, rocket, *impact, events, collider);
  } else {
    shooter.rockets.push_back(rocket);
  }
}

void advance_rockets(State& state, Player& owner, Events& events, Collider& collider) {
  size_t flying = 0;
  for (Rocket& rocket : owner.rockets) {
    if (fly_rocket(state, owner, rocket, events, collider)) owner.rockets[flying++] = rocket;
  }
  owner.rockets.resize(flying);
}

}  // namespace qek
