#pragma once

#include <string>

#include "replay/recorder.hpp"
#include "replay/runs/recorded_run.hpp"

namespace qek::replay {

struct RunLabels {
  std::string map;
  std::string player;
  Origin origin;
};

// An ordinary recording of the run, alone on the map. It begins with a restart, and goes on for a
// moment after the last command.
Bytes recording_of(const Map& map, const RecordedRun& run, RunLabels labels);

}  // namespace qek::replay
