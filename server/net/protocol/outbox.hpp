#pragma once

#include <deque>

#include "schemas/bytes.hpp"

namespace qek::net {

// Bytes waiting for a socket. Small pieces are joined, so that they leave in one write; large ones
// are shared, so that a map costs the same memory for one client as for all.
class Outbox {
 public:
  void append(ByteView bytes);
  void append(SharedBytes bytes);

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  // The next bytes to write. They stay valid until the outbox changes.
  ByteView front() const;
  // `count` is at most the size of `front`.
  void consume(size_t count);

 private:
  struct Chunk {
    Bytes joined;
    SharedBytes shared;
  };

  std::deque<Chunk> chunks_;
  Bytes spare_;          // the last chunk's memory, for the next
  size_t consumed_ = 0;  // of the first chunk
  size_t size_ = 0;
};

}  // namespace qek::net
