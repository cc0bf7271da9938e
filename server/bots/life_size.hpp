#pragma once

#include "sim/state.hpp"
#include "sim/world/life_size.hpp"

// Bots think in player units, so that they play alike at every scale. A map keeps its own units.
namespace qek::bots {

inline Body magnified(Body body, float factor) {
  body.position *= factor;
  body.velocity *= factor;
  return body;
}

// The state with its players and their rockets in player units.
State at_life_size(State state);

// Whether a player who went straight from one point to the other would meet a zone that moves them.
// `margin` widens their box.
bool meets_moving_zone(const Map& map, Vec3 from, Vec3 to, float margin = 0);

}  // namespace qek::bots
