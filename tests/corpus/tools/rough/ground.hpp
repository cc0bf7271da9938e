#pragma once

#include "dice.hpp"
#include "sim/world/edit.hpp"

// Worlds that no mapper would build. Each fills `area`, whose corner is a multiple of 64.
namespace qek::rough {

Node hills(Dice& dice, const Box& area);    // one unbroken surface of slopes
Node caves(Dice& dice, const Box& area);    // hills under a ceiling, about a player's height up
Node rubble(Dice& dice, const Box& area);   // slopes and boxes of all sizes, at random
Node ramps(Dice& dice, const Box& area);    // the ramp tool's, cutting through one another
Node blocks(Dice& dice, const Box& area);   // steps, gaps and wedges that a player just fits
Node pillars(Dice& dice, const Box& area);  // ragged, with many edges and inner corners
Node clutter(Dice& dice, const Box& area);  // small cubes in the air, which rays mostly miss
Node gravel(Dice& dice, const Box& area);   // thousands of the smallest slopes
Node sponge(Dice& dice, const Box& area);   // rock, with holes that are mostly too small
Node rock(Dice& dice, const Box& area);     // a solid world, with perhaps a few rooms
Node bare(Dice& dice, const Box& area);     // the floor plane, and a box or two

// Where a match is played.
Box any_area(Dice& dice);

// Any bytes at all, those that are clamped included.
Node any_slope(Dice& dice);

// The aligned cube that holds the point, or the nearest one in the world.
Cube cube_at(IVec3 point, int size);

}  // namespace qek::rough
