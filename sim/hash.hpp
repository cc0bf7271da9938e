#pragma once

#include <cstdint>

#include "sim/state.hpp"

namespace qek {

// Covers every listed field, bit for bit, and is the same on every target.
uint64_t hash_state(const State& state);

// What stands for a map's zones in that.
uint64_t hash_zones(const std::vector<Zone>& zones);

}  // namespace qek
