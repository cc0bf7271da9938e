#pragma once

#include "server/records/store.hpp"

namespace qek::records {

// What one course may keep. docs/records.md lists the same figures.
struct Limits {
  size_t records_each = 10;  // for an identity: its best, and earlier ones for links and undo
  size_t records = 2000;
  uint64_t commands = 8'000'000;  // which bounds both the disk and the time to replay them
  size_t versions = 32;
};

// What a room may keep on boards of its own.
struct RoomLimits {
  Limits board{.records_each = 3, .records = 100, .commands = 250'000, .versions = 3};
  size_t boards = 20;
  // Each version of the course is kept too. An imported arena takes up to about 3 MiB.
  uint32_t cmap_bytes = 4 << 20;
};

// Takes out of `records` what must go, now that `changes.added` is among them, and says so in
// `changes`. The first to go are those that their player has beaten, then those that are set aside,
// and then the slowest or longest, which may be the new one.
void keep_within(const Limits& limits, std::vector<Record>& records, Changes& changes);

}  // namespace qek::records
