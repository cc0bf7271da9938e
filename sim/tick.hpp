#pragma once

#include "sim/burial.hpp"
#include "sim/step.hpp"

// The two halves of `step`, for a caller that must see what an input does before the tick ends.
namespace qek {

struct OpenTick {
  Events events;
  WorkBudget search{kSearchNodesPerTick};

  // For the next tick, keeping its memory.
  void reopen() {
    events.clear();
    search = {kSearchNodesPerTick};
  }
};

void apply_input(State& state, const Input& input, OpenTick& tick, Collider& collider);
void end_tick(State& state, OpenTick& tick, Collider& collider);

}  // namespace qek
