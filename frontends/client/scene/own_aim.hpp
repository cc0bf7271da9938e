#pragma once

#include "frontends/client/scene/scene.hpp"

namespace qek::client {

// Where a player who held this aim should look, once the scene's events have spawned or moved them.
Aim aim_after_own_events(const Scene& scene, PlayerId player, Aim held);

}  // namespace qek::client
