#pragma once

#include "frontends/client/scene/scene.hpp"

// Jumps that are tried out in the simulation, with no effect on the match.
namespace qek::client {

struct TakeOff {
  Vec3 position{0};
  Aim aim;
  bool runs = false;              // ahead, at full speed, and holds forward in the air
  std::optional<int> shot_delay;  // in ticks after the jump; nothing for a plain jump
};

// It ends on landing, or where a teleport or a reset takes the player away.
Arc arc_of(const Map& map, const TakeOff& take_off, Collider& collider);

// How far an arc rises, in the world's units.
float height_of(const Arc& arc);

}  // namespace qek::client
