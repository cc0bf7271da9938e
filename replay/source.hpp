#pragma once

#include <functional>
#include <string>

#include "schemas/bytes.hpp"
#include "schemas/result.hpp"

namespace qek::replay {

// Where a reader gets its bytes: fills `into` from `offset` on, and returns how many there were.
// That is fewer than asked for only at the end of the file.
using Source = std::function<Result<size_t>(uint64_t offset, std::span<uint8_t> into)>;

// The bytes must outlive the source.
Source memory_source(ByteView bytes);

// The library's only I/O. Copies share the open file, so they stay on one thread.
// An error says what is wrong, and leaves the caller to name the file.
Result<Source> file_source(const std::string& path);

}  // namespace qek::replay
