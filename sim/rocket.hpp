#pragma once

#include "sim/event.hpp"

namespace qek {

inline constexpr float kMuzzleDistance = 16;
inline constexpr int kRocketLifeTicks = 8 * kTicksPerSecond;

static_assert(kRocketLifeTicks <= UINT16_MAX, "Rocket::age_ticks holds it");

// Launches a rocket along the shooter's view, or explodes it on whatever is nearer than the muzzle.
void fire_rocket(State& state, Player& shooter, Events& events, Collider& collider);

// Flies one player's rockets for a tick.
void advance_rockets(State& state, Player& owner, Events& events, Collider& collider);

// The same, through thread_collider().
void fire_rocket(State& state, Player& shooter, Events& events);
void advance_rockets(State& state, Player& owner, Events& events);

}  // namespace qek
