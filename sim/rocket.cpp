#include "sim/rocket.hpp"

#include "sim/blast.hpp"
#include "sim/impact.hpp"

namespace qek {
namespace {

// False once the rocket has exploded.
bool fly_rocket(State& state, Player& owner, Rocket& rocket, Events& events, Collider& collider) {
  const Ray path{rocket.position(), rocket.direction, rocket.speed * kTickSeconds};
  std::optional<Impact> impact = first_impact(state, owner.id, path, collider);
  ++rocket.age_ticks;
  if (!impact && rocket.age_ticks >= kRocketLifeTicks) impact = Impact{rocket.position()};
  if (impact)
    explode(state, {owner.id, rocket.command, impact->point, impact->struck}, events, collider);
  return !impact;
}

}  // namespace

void fire_rocket(State& state, Player& shooter, Events& events, Collider& collider) {
  const Ray barrel{shooter.eye(), view_dir(shooter.aim), kMuzzleDistance};
  const std::optional<Impact> impact = first_impact(state, shooter.id, barrel, collider);
  const Rocket rocket{.command = shooter.commands,
                      .origin = impact ? impact->point : barrel.at(kMuzzleDistance),
                      .direction = barrel.direction,
                      .speed = state.map.rules.rocket_speed};
  shooter.reload_ticks = static_cast<uint16_t>(to_ticks(state.map.rules.fire_interval));
  shooter.protection_ticks = 0;
  events.emplace_back(Fired{shooter.id, rocket});
  if (impact) {
    explode(state, {shooter.id, rocket.command, impact->point, impact->struck}, events, collider);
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
