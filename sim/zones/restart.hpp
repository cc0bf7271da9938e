#pragma once

#include "sim/event.hpp"

// Where and how a run begins.
namespace qek {

// Those in a start, if there are any, so that an arena can become a course with its spawns left in.
std::vector<SpawnPoint> spawns_in_use(const Map& map);

// Whether the restart button works: on a course, and wherever it is no escape from a fight.
inline bool allows_restart(const Map& map) { return map.zones.has_start() || map.rules.pvp == 0; }

// Puts the player at their spawn with no rockets, to begin a new run.
void restart(const Map& map, Player& player, Events& events, Collider& collider);

// Gives a player who has just been put at `spawn` a run that has yet to start.
void begin_run(const Map& map, Player& player, SpawnPoint spawn);

// Whether the event began a run in that way, or restored one, and its subject's rockets vanished.
bool takes_rockets_away(const Event& event, const Map& map);

}  // namespace qek
