#pragma once

#include "sim/event.hpp"

// What zones do to a player. It all happens within the player's own commands, and so is predicted.
namespace qek {

// Takes the player through the zones along `path`, which is the whole of the move just made.
void pass_zones(const Map& map, Player& player, const Path& path, Events& events,
                Collider& collider);

// The middle of a box's underside, which is where a player is put in a checkpoint.
Vec3 foot_of(const Box& box);

// Whether the restart button works: on a course, and wherever it is no escape from a fight.
inline bool allows_restart(const Map& map) { return map.zones.has_start() || map.rules.pvp == 0; }

// Puts the player at their spawn with no rockets, to begin a new run.
void restart(const Map& map, Player& player, Events& events, Collider& collider);

// Gives a player who has just been put at `spawn` a run that has yet to start.
void begin_run(const Map& map, Player& player, SpawnPoint spawn);

// Whether the event began a run in that way, or restored one, and its subject's rockets vanished.
bool takes_rockets_away(const Event& event, const Map& map);

}  // namespace qek
