#pragma once

#include "schemas/bytes.hpp"

// The CRC-32 of zlib and gzip, which WebAssembly builds have no library for.
namespace qek {

inline constexpr uint32_t kCrcPolynomial = 0xEDB88320;

uint32_t crc32_of(ByteView bytes);

}  // namespace qek
