#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace qek::swarm {

// The times between one thing and the next, each to the nearest millisecond.
class Intervals {
 public:
  void add(double ms) {
    ++counts_[std::min<size_t>(std::lround(ms), kLongestMs)];
    ++count_;
    sum_ms_ += ms;
  }

  double mean_ms() const { return count_ == 0 ? 0 : sum_ms_ / static_cast<double>(count_); }

  // The time that 99 in 100 do not pass.
  size_t p99_ms() const {
    size_t ms = 0;
    for (uint64_t within = counts_[0]; within * 100 < count_ * 99;) within += counts_[++ms];
    return ms;
  }

 private:
  static constexpr size_t kLongestMs = 2000;

  std::array<uint64_t, kLongestMs + 1> counts_{};
  uint64_t count_ = 0;
  double sum_ms_ = 0;
};

}  // namespace qek::swarm
