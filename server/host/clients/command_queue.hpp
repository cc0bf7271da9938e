#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>

#include "sim/command.hpp"

namespace qek::host {

// Holds an extended client's commands, and gives out one a tick on average, so that neither jitter
// nor extra packets change a player's speed.
class CommandQueue {
 public:
  // After this long with nothing to run, a player is given idle commands.
  static constexpr int kStallTicks = kTicksPerSecond / 4;

  void push(uint32_t sequence, Command command);

  // This tick's commands: none while it waits, two while it catches up. It never stalls while
  // `may_wait`. The result is valid until the next call.
  std::span<const Command> take(bool may_wait);

  // Of the last command that was taken or dropped.
  uint32_t acknowledged() const { return report_.acknowledged; }

  struct Report {
    uint32_t acknowledged = 0;
    int8_t fewest_spare = INT8_MAX;
    bool stalled = false;  // commands were made up or dropped
  };
  // Covers the time since the last report.
  Report take_report();

 private:
  struct Queued {
    uint32_t sequence = 0;
    Command command;
  };

  Command pop();
  void drop_oldest();

  std::deque<Queued> queue_;
  std::array<Command, 2> taken_{};
  Command idle_;
  int waited_ticks_ = 0;        // in a row
  int steady_ticks_ = 0;        // since it last waited
  int owed_ticks_ = 0;          // spent waiting, and so free to be caught up
  int64_t replaced_ticks_ = 0;  // filled by idle commands
  int ticks_since_idle_ = 0;
  Report report_;
};

}  // namespace qek::host
