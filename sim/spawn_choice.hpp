#pragma once

#include "sim/state.hpp"

namespace qek {

// A free place for this player to enter, away from the others: one of the map's spawn points, or
// else a standing spot that can be reached from the middle of the default arena. If `search` runs
// out, the place may not be free.
SpawnPoint choose_spawn(State& state, PlayerId player, Collider& collider, WorkBudget& search);

// The same, through thread_collider().
SpawnPoint choose_spawn(State& state, PlayerId player);

}  // namespace qek
