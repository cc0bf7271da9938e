#pragma once

#include "sim/event.hpp"

namespace qek {

// Reports the explosion, and pushes and hurts the players that it reaches. Those are the ones in
// sight of `seen_from`, which is in the open; without one, of the blast's own position.
void explode(State& state, const Exploded& blast, Events& events, Collider& collider,
             std::optional<Vec3> seen_from = std::nullopt);

// The same, through thread_collider().
void explode(State& state, const Exploded& blast, Events& events);

}  // namespace qek
