#pragma once

#include <cstdint>

#include "sim/state.hpp"

namespace qek {

// Covers every listed field, bit for bit, and is the same on every target.
uint64_t hash_state(const State& state);

}  // namespace qek
