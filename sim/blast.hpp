#pragma once

#include "sim/event.hpp"

namespace qek {

// Reports the explosion, and pushes and hurts the players that it reaches.
void explode(State& state, const Exploded& blast, Events& events, Collider& collider);

// The same, through thread_collider().
void explode(State& state, const Exploded& blast, Events& events);

}  // namespace qek
