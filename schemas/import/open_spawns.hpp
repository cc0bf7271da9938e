#pragma once

#include "schemas/import/ground.hpp"
#include "sim/map.hpp"

namespace qek::importer {

// Spawns for a map that has none: far apart on the widest stretch of allowed ground in `area`,
// under the sky where they can be, and facing the longest view.
std::vector<SpawnPoint> spawns_on_open_ground(Collider& collider, const Box& area,
                                              const SpotTest& is_allowed);

}  // namespace qek::importer
