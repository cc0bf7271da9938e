#pragma once

#include <algorithm>

namespace qek {

// A token bucket, which starts full. `now` is in seconds, on any clock that never goes back.
class RateLimit {
 public:
  constexpr RateLimit(double per_second, double burst)
      : per_second_(per_second), burst_(burst), allowance_(burst) {}

  // Spends so many, if there are that many to spend.
  bool allows(double now, double count = 1) {
    allowance_ = allowance_at(now);
    updated_ = now;
    if (allowance_ < count) return false;
    allowance_ -= count;
    return true;
  }

  // For work whose cost is known only afterwards. It may leave a debt, which time pays off.
  void charge(double now, double count) {
    allowance_ = allowance_at(now) - count;
    updated_ = now;
  }
  bool is_in_debt(double now) const { return allowance_at(now) <= 0; }
  double seconds_in_debt(double now) const { return -allowance_at(now) / per_second_; }

  // Takes back one that was spent.
  void refund() { allowance_ += 1; }

  bool is_full(double now) const { return allowance_at(now) == burst_; }

  double allowance_at(double now) const {
    return std::min(burst_, allowance_ + (now - updated_) * per_second_);
  }

 private:
  double per_second_;
  double burst_;
  double allowance_;
  double updated_ = 0;
};

}  // namespace qek
