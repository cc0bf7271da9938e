#pragma once

#include "sim/event.hpp"

namespace qek {

inline constexpr int kIntermissionTicks = 8 * kTicksPerSecond;

// Clears the scores and the rockets, and respawns everyone who is not waiting.
void start_round(State& state, Events& events);

// Ends the round at its frag or time limit, and starts the next after the intermission.
void advance_round(State& state, Events& events);

}  // namespace qek
