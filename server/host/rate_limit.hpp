#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/math.hpp"

namespace qek::host {

// A token bucket on the match's clock. It starts full.
class RateLimit {
 public:
  constexpr RateLimit(double per_second, double burst)
      : per_tick_(per_second / kTicksPerSecond), burst_(burst), allowance_(burst) {}

  // Spends one, if there is one to spend.
  bool allows(uint32_t tick) {
    allowance_ = allowance_at(tick);
    tick_ = tick;
    if (allowance_ < 1) return false;
    allowance_ -= 1;
    return true;
  }

  // Takes back the last one that was spent.
  void refund() { allowance_ += 1; }

  bool is_full(uint32_t tick) const { return allowance_at(tick) == burst_; }

 private:
  double allowance_at(uint32_t tick) const {
    return std::min(burst_, allowance_ + (tick - tick_) * per_tick_);
  }

  double per_tick_;
  double burst_;
  double allowance_;
  uint32_t tick_ = 0;
};

}  // namespace qek::host
