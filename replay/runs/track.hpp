#pragma once

#include <optional>

#include "replay/runs/recorded_run.hpp"
#include "sim/zones/savepoint.hpp"

namespace qek::replay {

struct TrackPoint {
  Vec3 position{0};
  Vec3 velocity{0};
  Aim aim;
  uint16_t buttons = 0;
  bool is_jump_cut = false;  // it was reached at a stroke
};

// Where a run goes. A ghost is simulated once, into one of these.
struct Track {
  std::vector<TrackPoint> points;  // at the spawn, and then after each command
  Moment started;
  RunTime time;

  // Where among the points the run is when its clock shows this, at most at the last.
  double place_at(double milliseconds) const;
  // What the clock shows at a point; negative before the start.
  double milliseconds_at(size_t point) const;
};

// Nothing unless the run finishes the map, cleanly.
std::optional<Track> track_of(const Map& map, const RecordedRun& run, Collider& collider);

// For taking over from a run after so many of its commands.
Savepoint savepoint_in(const Map& map, const RecordedRun& run, size_t commands, Collider& collider);

}  // namespace qek::replay
