#pragma once

#include <optional>

#include "schemas/bytes.hpp"

// libFuzzer's own mutator. Returns the new size.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace qek::fuzz {

// Changes what one block holds, or the order of the blocks, and makes every checksum right again.
// Gives nothing if the file has no blocks, and now and then anyway, so that damage is tried too.
std::optional<Bytes> mutate_blocks(ByteView file, unsigned seed);

}  // namespace qek::fuzz
