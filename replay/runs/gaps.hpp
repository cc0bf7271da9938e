#pragma once

#include "replay/runs/track.hpp"

namespace qek::replay {

// How two runs stand at a place that both pass.
struct Gap {
  uint32_t milliseconds = 0;  // on the first run's clock
  Vec3 position{0};
  int32_t lead = 0;  // of the first run, in milliseconds
};

// At the start, about each half second of the first run, and at each checkpoint and the finish.
// There are none where the two take different ways. Both runs have the same number of stages.
std::vector<Gap> gaps_between(const Track& first, const Track& second, float scale);

}  // namespace qek::replay
