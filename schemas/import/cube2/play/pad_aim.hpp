#pragma once

#include "schemas/import/cube2/play/pad_flight.hpp"
#include "sim/map.hpp"

namespace qek::importer {

// The target that brings a player who runs onto a pad in `box` down where Cube's did. Qek's arc is
// not Cube's, so each throw is rehearsed, and may be aimed high to clear a ledge. `work` counts the
// ticks; once it is exceeded, the likeliest landing is taken on trust.
std::optional<Vec3> aim_pad(const PadFlights& flights, const Box& box, const Frame& frame,
                            Collider& collider, WorkBudget& work);

}  // namespace qek::importer
