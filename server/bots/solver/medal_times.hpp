#pragma once

#include "sim/zones/medal.hpp"

namespace qek::solver {

// In milliseconds, in the order of kMedals.
using MedalTimes = std::array<uint32_t, kMedals.size()>;

// Round times that people can earn on a course that the solver runs in `milliseconds`.
MedalTimes medal_times(uint32_t milliseconds);

}  // namespace qek::solver
