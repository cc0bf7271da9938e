#include "server/net/protocol/outbox.hpp"

#include <utility>

namespace qek::net {
namespace {

constexpr size_t kJoinedChunkBytes = 16 << 10;

}  // namespace

void Outbox::append(ByteView bytes) {
  if (bytes.empty()) return;
  if (chunks_.empty() || chunks_.back().shared ||
      chunks_.back().joined.size() >= kJoinedChunkBytes) {
    chunks_.push_back({.joined = std::exchange(spare_, {})});
  }
  append_bytes(chunks_.back().joined, bytes);
  size_ += bytes.size();
}

void Outbox::append(SharedBytes bytes) {
  if (bytes->size() < kJoinedChunkBytes) return append(ByteView(*bytes));
  size_ += bytes->size();
  chunks_.push_back({.shared = std::move(bytes)});
}

ByteView Outbox::front() const {
  if (chunks_.empty()) return {};
  const Chunk& first = chunks_.front();
  return ByteView(first.shared ? *first.shared : first.joined).subspan(consumed_);
}

void Outbox::consume(size_t count) {
  size_ -= count;
  consumed_ += count;
  if (count > 0 && front().empty()) {
    spare_ = std::move(chunks_.front().joined);
    spare_.clear();
    chunks_.pop_front();
    consumed_ = 0;
  }
}

}  // namespace qek::net
