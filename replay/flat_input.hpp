#pragma once

#include "replay/flat.hpp"
#include "schemas/recording_generated.h"
#include "sim/input.hpp"

namespace qek::replay {

// Any input but an Act. `tick` and `place` say where in its chunk it belongs.
flatbuffers::Offset<fb::Input> to_flat(Builder& builder, const Input& input, uint16_t tick,
                                       uint32_t place, int sim_version);
Result<Input> from_flat(const fb::Input& input);

}  // namespace qek::replay
