#pragma once

#include "sim/input.hpp"
#include "style.hpp"

// The inputs other than commands. Some are at the end of their range, and some just past it.
namespace qek::rough {

// Mostly within the player's reach.
MapChange any_edit(Dice& dice, const Style& style, const Box& area, Vec3 player_position);

Input any_host_input(Dice& dice, const Style& style, const Box& area);

}  // namespace qek::rough
