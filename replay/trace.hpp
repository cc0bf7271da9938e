#pragma once

#include "replay/replayer.hpp"
#include "replay/value.hpp"

namespace qek::replay {

// The ids of the players to keep. Empty keeps everyone.
using PlayerFilter = std::vector<int>;

// Drops the other players from a state, or what does not involve them from inputs or events.
void filter_state(Value& state, const PlayerFilter& players);
void filter_happenings(Value& list, const PlayerFilter& players);

// One line of a trace: this build's state at the replayer's tick, and the step that led to it.
Value trace_line(const Replayer& replayer, const PlayerFilter& players);

}  // namespace qek::replay
