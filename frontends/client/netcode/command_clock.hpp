#pragma once

#include <cstdint>
#include <limits>

namespace qek::client {

// Decides when the next command is due: 60 a second, trimmed so that the host's queue stays just
// deep enough to ride out the jitter.
class CommandClock {
 public:
  // How many ticks have become due.
  int advance(double seconds);
  // How far the next tick is along, from 0 to 1.
  float fraction() const { return static_cast<float>(fraction_); }
  // After this long the next tick is due, however the rate is trimmed.
  double seconds_until_due() const;

  // Takes a wire::OwnState's account of the queue.
  void hear(uint32_t acknowledged, int spare_commands);

 private:
  double fraction_ = 0;
  double ticks_to_gain_ = 0;  // negative to lose them
  uint32_t ticks_ = 0;        // and so the sequence of the latest command
  uint32_t last_trimmed_tick_ = 0;
  int reports_ = 0;
  int fewest_spare_ = std::numeric_limits<int>::max();
};

}  // namespace qek::client
