#pragma once

#include "sim/map.hpp"

namespace qek {

// The smallest splice that turns one list into the other.
SpliceZones splice_between(const std::vector<Zone>& before, const std::vector<Zone>& after);

// `now`, with what turned `before` into `after` done to it too, as far as that still applies.
std::vector<Zone> with_same_difference(std::vector<Zone> now, const std::vector<Zone>& before,
                                       const std::vector<Zone>& after);

}  // namespace qek
