#pragma once

#include "replay/desync_report.hpp"
#include "replay/timeline.hpp"

// Lines a client's desync report up with what the server did.
namespace qek::replay {

// A run of commands whose predictions were wrong, described by its first. Differences have the
// client on the left.
struct Misprediction {
  enum class Cause : uint8_t {
    inputs,      // the server ran another command in its place
    map,         // the client had other rules, or another world
    outside,     // another player or the host acted on this one
    simulation,  // none of those, so the two sides computed different results
    unknown,     // the server's side does not show what it ran
  };

  uint32_t tick = 0;  // the server's
  uint32_t command = 0;
  uint32_t length = 1;
  Cause cause = Cause::unknown;
  Differences in_cause;   // the command or the map
  std::string happening;  // from outside
  Differences in_player;
};

struct Mispredictions {
  PlayerId player = kNobody;
  uint32_t first_tick = 0;
  uint32_t last_tick = 0;
  uint32_t compared = 0;  // predictions
  std::vector<Misprediction> runs;
};

// Fails unless `server` is of the match that the report came from.
Result<Mispredictions> find_mispredictions(const DesyncReport& report, Timeline& server);

// The states that the client had from the server, for when there is no recording.
std::unique_ptr<Timeline> server_timeline(DesyncReport report);

}  // namespace qek::replay
