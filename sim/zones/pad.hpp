#pragma once

#include "sim/math.hpp"
#include "sim/rules.hpp"

namespace qek {

// The flight that a pad gives a player who then holds no key.
struct Throw {
  Vec3 from{0};
  Vec3 velocity{0};
  float gravity = 0;
  int ticks = 0;  // until it comes down on its target

  Vec3 position_at(float tick) const;
};

// Its top is a quarter of the distance above the higher end, and so clears the edge of a ledge.
Throw throw_between(Vec3 from, Vec3 target, const Rules& rules);

}  // namespace qek
