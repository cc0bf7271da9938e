#pragma once

#include "sim/event.hpp"

// What zones do to a player. It all happens within the player's own commands, and so is predicted.
namespace qek {

// Takes the player through the zones along `path`, which is the whole of the move just made.
void pass_zones(const Map& map, Player& player, const Path& path, Events& events,
                Collider& collider);

// The middle of a box's underside, which is where a player is put in a checkpoint.
Vec3 foot_of(const Box& box);

// Zones that are drawn around a player act on them at their next move.
void notice_new_zones(Player& player, std::span<const Zone> added, const Hull& hull);

// No run depends on a map's title, bots, medal times or signs. The change must be one that applied.
bool affects_runs(const MapChange& change, const Zones& zones_before);
Map only_what_affects_runs(Map map);

}  // namespace qek
