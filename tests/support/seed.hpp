#pragma once

#include <cstdint>

namespace qek::test {

// QEK_SEED, or `standard` if that is not set. It throws if QEK_SEED is not a whole number.
uint64_t seed_or(uint64_t standard);

}  // namespace qek::test
