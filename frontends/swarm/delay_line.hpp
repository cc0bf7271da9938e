#pragma once

#include <deque>
#include <optional>

#include "schemas/bytes.hpp"
#include "sim/random.hpp"

namespace qek::swarm {

// One direction of a poor connection. As over TCP, a late packet holds up those behind it.
class DelayLine {
 public:
  DelayLine(double delay_seconds, double jitter_seconds, uint64_t seed)
      : delay_seconds_(delay_seconds), jitter_seconds_(jitter_seconds), random_{seed} {}

  void put(Bytes packet, double now_seconds) {
    const double delay = delay_seconds_ + jitter_seconds_ * random_.between(-1, 1);
    packets_.push_back({now_seconds + delay, std::move(packet)});
  }

  std::optional<Bytes> take_due(double now_seconds) {
    if (packets_.empty() || packets_.front().due_seconds > now_seconds) return std::nullopt;
    Bytes packet = std::move(packets_.front().bytes);
    packets_.pop_front();
    return packet;
  }

 private:
  struct Delayed {
    double due_seconds = 0;
    Bytes bytes;
  };

  double delay_seconds_;
  double jitter_seconds_;
  Random random_;
  std::deque<Delayed> packets_;
};

}  // namespace qek::swarm
