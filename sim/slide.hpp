#pragma once

#include "sim/movement.hpp"

namespace qek {

struct SlideOptions : MoveOptions {
  bool is_launching = false;  // ground that the body meets on the way up only deflects it
  float gravity = 0;          // in the world's units; a step on the way up costs the speed it saves
};

// Moves a body along its velocity for one tick: it slides along walls, climbs steps, follows the
// ground and lands.
MoveOutcome slide_body(Body& body, Collider& collider, const SlideOptions& options);

// The same, through thread_collider().
MoveOutcome slide_body(Body& body, const Node& world, bool is_launching);

}  // namespace qek
