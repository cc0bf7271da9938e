#pragma once

#include "replay/flat_input.hpp"

// A FlatBuffer may point at the same bytes many times over, or leave most of its bytes unused.
// Either lets a small file cost a reader much, and no writer of ours does either.
namespace qek::replay {

// The least that a table takes in a block, without its fixed fields.
uint64_t content_size(const fb::Map& map);
uint64_t content_size(const fb::MapChange& change);
uint64_t content_size(const fb::Chunk& chunk);

// Whether a block is about as large as what it holds.
Result<> check_content_size(const Block& block, uint64_t content_bytes);

}  // namespace qek::replay
