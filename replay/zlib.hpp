#pragma once

#include <optional>

#include "schemas/bytes.hpp"

namespace qek::replay {

// Nothing if it would not be smaller, or if this build has no compressor.
std::optional<Bytes> deflated(ByteView plain);

// Nothing unless `packed` is a zlib stream of exactly `size` bytes.
std::optional<Bytes> inflated(ByteView packed, size_t size);

}  // namespace qek::replay
