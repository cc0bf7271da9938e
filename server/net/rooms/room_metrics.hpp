#pragma once

#include <cstdint>

#include "server/host/options.hpp"
#include "server/net/io/loop.hpp"
#include "server/net/metrics.hpp"

namespace qek::net {

// What a room counts, or several rooms together.
struct RoomMetrics {
  int players = 0;
  int bots = 0;

  // Totals since it woke.
  host::HostCounters host;
  Traffic traffic;
  uint64_t broken_websockets = 0;
  uint64_t skipped_ticks = 0;
  Durations tick_times;
  // The thread's processor time from the end of one tick to the end of the next, so with all the
  // packets and joins between them, and without any time lost to other programs.
  Durations thread_times;

  void add(const RoomMetrics& other);
};

}  // namespace qek::net
