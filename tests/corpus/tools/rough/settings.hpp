#pragma once

#include "sim/map.hpp"
#include "style.hpp"

// A map's rules, spawn points and zones.
namespace qek::rough {

// Players collide and shoot often, and stay alive for long enough to do so.
Rules any_rules(Dice& dice, const Style& style);

// Often none, so that the simulation must scout for its own.
std::vector<SpawnPoint> any_spawns(Dice& dice, const Box& area, bool is_exact);

Zone any_zone(Dice& dice, const Box& area, bool is_exact);

// It may be inside geometry, or too near the world's edge for a player.
Vec3 any_position(Dice& dice, const Box& area, bool is_exact);

}  // namespace qek::rough
