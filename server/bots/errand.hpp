#pragma once

#include "server/bots/navigation/terrain.hpp"
#include "server/bots/trodden.hpp"

namespace qek::bots {

// Somewhere that a bot has decided to go.
struct Errand {
  Vec3 goal{0};
  bool is_climb = false;  // kept to even in a fight
  int ticks_left = 0;
};

// Towards an enemy, up to high ground, or just elsewhere. With nobody to fight, a bot climbs.
// The goal may turn out to be unreachable.
Errand choose_errand(const State& state, const Player& self, Terrain& terrain, Trodden& trodden,
                     Random& random, WorkBudget& work);

}  // namespace qek::bots
