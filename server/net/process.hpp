#pragma once

#include <cstdint>
#include <optional>

// What the server asks of the system for the whole process.
namespace qek::net {

// Call before any thread starts.
void prepare_process();

// Gives the system the pages that the allocator holds free. It can take milliseconds.
void return_free_memory();

// Nothing where the system does not say.
std::optional<uint64_t> resident_bytes();

}  // namespace qek::net
