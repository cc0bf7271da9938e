#pragma once

#include <deque>
#include <optional>

#include "sim/zones/savepoint.hpp"

namespace qek::host {

// A client's savepoints, each waiting for its command's turn. One that was refused waits too, since
// that is when the client's prediction goes wrong.
class SavepointQueue {
 public:
  struct Entry {
    uint32_t sequence = 0;
    std::optional<Savepoint> allowed;
  };

  void push(Entry entry) {
    if (entries_.size() == kMaxEntries) entries_.pop_front();
    entries_.push_back(std::move(entry));
  }

  // The latest that is due by this command. Any before it belonged to commands that were dropped.
  std::optional<Entry> take(uint32_t sequence) {
    std::optional<Entry> due;
    for (; !entries_.empty() && entries_.front().sequence <= sequence; entries_.pop_front()) {
      due = std::move(entries_.front());
    }
    return due;
  }

 private:
  static constexpr size_t kMaxEntries = 64;  // more than there can be commands in their queue

  std::deque<Entry> entries_;
};

}  // namespace qek::host
