#pragma once

#include "sim/event.hpp"

namespace qek {

inline constexpr int kIntermissionTicks = 8 * kTicksPerSecond;

static_assert(kIntermissionTicks <= UINT16_MAX, "Round::intermission_ticks holds it");

// Clears the scores and the rockets, and respawns everyone who is not waiting.
void start_round(State& state, Events& events, Collider& collider, WorkBudget& search);

// Ends the round at its frag or time limit, and starts the next after the intermission.
void advance_round(State& state, Events& events, Collider& collider, WorkBudget& search);

// The same, through thread_collider().
void start_round(State& state, Events& events);
void advance_round(State& state, Events& events);

}  // namespace qek
