#pragma once

#include "sim/movement.hpp"

namespace qek {

// Moves a body along its velocity for one tick: it slides along walls, climbs steps, follows the
// ground and lands. While `is_launching`, ground that it meets on the way up only deflects it.
MoveOutcome slide_body(Body& body, Collider& collider, bool is_launching);

// The same, through thread_collider().
MoveOutcome slide_body(Body& body, const Node& world, bool is_launching);

}  // namespace qek
