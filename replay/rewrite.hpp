#pragma once

#include "replay/difference.hpp"
#include "replay/replayer.hpp"

// Making one recording from another. Each starts where its replayer stands.
namespace qek::replay {

struct Cut {
  Bytes file;
  uint32_t last_tick = 0;
};

// Copies the recording as far as `last_tick` or its end.
// Hashes are copied too, so a desync stays one; the copy then runs on to the next keyframe, which
// shows what went wrong.
Result<Cut> cut(Replayer replayer, uint32_t last_tick);

// How a match went with the current simulation. Differences have the old on the left.
struct Rerecorded {
  Bytes file;
  uint32_t ticks = 0;
  uint32_t old_kills = 0;
  uint32_t new_kills = 0;
  std::optional<uint32_t> first_moved_tick;
  std::optional<uint32_t> moved_state_tick;  // the first from then on whose old state is known
  Differences moved;
  Differences moved_at_end;
};

// Runs the inputs through the current version of the simulation, and records that.
Result<Rerecorded> rerecord(Replayer replayer);

}  // namespace qek::replay
