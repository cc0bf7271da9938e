#pragma once

#include <algorithm>
#include <optional>

namespace qek::web {

// Turns the browser's times into lengths of frames. A timer's time can be ahead of the next
// frame's.
class FrameClock {
 public:
  double seconds_until(double now_ms) {
    const double before_ms = latest_ms_.value_or(now_ms);
    latest_ms_ = std::max(before_ms, now_ms);
    return (*latest_ms_ - before_ms) / 1000;
  }

 private:
  std::optional<double> latest_ms_;
};

}  // namespace qek::web
