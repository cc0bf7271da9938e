#include "fuzz/block_mutator.hpp"

#include <random>

#include "replay/blocks.hpp"

namespace qek::fuzz {
namespace {

constexpr size_t kMaxGrowthBytes = 64;

std::vector<replay::Block> whole_blocks(ByteView file, const replay::FileFormat& format) {
  std::vector<replay::Block> blocks;
  auto reader = replay::BlockReader::open(replay::memory_source(file), format);
  while (reader) {
    auto block = reader->next();
    if (!block || !*block) break;
    blocks.push_back(std::move(**block));
  }
  return blocks;
}

// Most changes of size shift a FlatBuffer's offsets, and its verifier refuses those at once.
void mutate_payload(Bytes& payload, size_t growth) {
  const size_t size = payload.size();
  payload.resize(std::max<size_t>(size + growth, 1));
  payload.resize(LLVMFuzzerMutate(payload.data(), size, payload.size()));
}

}  // namespace

std::optional<Bytes> mutate_blocks(ByteView file, unsigned seed) {
  const auto format = replay::detect_format(replay::memory_source(file));
  if (!format) return std::nullopt;
  std::vector<replay::Block> blocks = whole_blocks(file, *format);
  if (blocks.empty()) return std::nullopt;

  std::mt19937 random(seed);
  const auto block = blocks.begin() + static_cast<ptrdiff_t>(random() % blocks.size());
  const replay::Block& other = blocks[random() % blocks.size()];
  switch (random() % 16) {
    case 0: return std::nullopt;
    case 1: blocks.erase(block); break;
    case 2: blocks.insert(block, other); break;
    case 3: block->kind = other.kind; break;
    case 4: mutate_payload(block->payload, kMaxGrowthBytes); break;
    default: mutate_payload(block->payload, 0);
  }

  Bytes mutated;
  replay::append_file_header(mutated, *format);
  for (const replay::Block& each : blocks) replay::append_block(mutated, each.kind, each.payload);
  return mutated;
}

}  // namespace qek::fuzz
