#pragma once

#include "replay/blocks.hpp"
#include "replay/recorder.hpp"

namespace qek::replay {

// Gives back the chunks that were recorded, one at a time, and simulates nothing. Every state and
// map in them is well formed. An error is damage, and names its offset.
class RecordingReader {
 public:
  // Reads as far as the state that the recording starts from.
  static Result<RecordingReader> open(Source source);

  int format_version() const { return blocks_.format_version(); }
  const Origin& origin() const { return origin_; }
  // Nothing if the file was cut before even that.
  const std::optional<State>& start() const { return start_; }

  // Fills `chunk`, reusing its memory, or returns false at the end.
  Result<bool> next(Chunk& chunk);
  // Whether the chunk that ends a recording has been read.
  bool is_complete() const { return is_complete_; }

  // Where the chunk last read starts.
  uint64_t chunk_offset() const { return chunk_offset_; }
  // Makes the chunk at that offset the next.
  void seek(uint64_t chunk_offset);

 private:
  explicit RecordingReader(BlockReader blocks) : blocks_(std::move(blocks)) {}

  Result<> read_chunk(const Block& block, Chunk& chunk);
  Result<Node> world_at(uint64_t offset);

  BlockReader blocks_;
  Origin origin_;
  std::optional<State> start_;
  std::optional<uint32_t> last_tick_;  // which the next chunk must follow
  uint64_t chunk_offset_ = 0;
  bool is_complete_ = false;
  bool has_world_in_order_ = false;  // no seek has come since `world_` was last used
  std::optional<uint64_t> world_offset_;
  Node world_;
};

}  // namespace qek::replay
