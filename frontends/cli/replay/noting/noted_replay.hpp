#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "replay/source.hpp"

// The way into the copy of the simulation that takes notes. It is outside the namespace qek, which
// that copy knows by another name, and uses only aliases of standard types from there.
namespace noting {

// Simulates one more tick, and gives a JSON object: the `hash` of the state that this copy comes
// to, the names of all its `sites`, and the tick's `notes`.
using NextTick = std::function<qek::Result<std::string>()>;

// Stands at `tick` of a recording.
qek::Result<NextTick> replay_from(qek::replay::Source recording, uint32_t tick);

}  // namespace noting
