#pragma once

#include <optional>

#include "schemas/bytes.hpp"

// A sealed run of bytes ends with its own CRC-32, which can also point at one damaged byte.
namespace qek::replay {

inline constexpr size_t kSealBytes = 4;

// Appends the checksum of `out` from `start` on.
void seal(Bytes& out, size_t start);

bool is_intact(ByteView sealed);

// The index of the byte that was changed, if exactly one explains the damage.
std::optional<size_t> find_changed_byte(ByteView sealed);

}  // namespace qek::replay
