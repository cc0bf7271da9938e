#pragma once

#include "server/net/io/loop.hpp"

namespace qek::net {

// Calls back at a steady rate, without drift. Calls that fall behind are made up, one for each turn
// of the loop so that sockets are served between them; after a long pause they are skipped.
class Ticker {
 public:
  Ticker(Loop& loop, int ticks_per_second, Callback tick);

  void start();  // does nothing if it is running
  void stop();

  // When the next call is due; nothing while it is stopped.
  std::optional<Clock::time_point> due() const { return due_; }
  uint64_t skipped_ticks() const { return skipped_ticks_; }

 private:
  void schedule();

  Timer timer_;
  Clock::duration period_;
  Callback tick_;
  std::optional<Clock::time_point> due_;
  uint64_t skipped_ticks_ = 0;
};

}  // namespace qek::net
