#pragma once

#include "sim/rules.hpp"

namespace qek::solver {

// Roughly what a player can do under one set of rules. These only steer the search, which often
// does better. None is zero.
struct Abilities {
  explicit Abilities(const Rules& rules);

  float pace = 0;    // the mean speed of a good run
  float height = 0;  // of one plain leap from a standstill
  float reach = 0;   // the same, on the level
  float gravity = 0;
};

}  // namespace qek::solver
