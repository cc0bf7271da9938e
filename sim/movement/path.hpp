#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "sim/math.hpp"

namespace qek {

// The corners of one tick's move, so that zones can be tested against where the player really went.
class Path {
 public:
  struct Corner {
    Vec3 position;
    float seconds_left;  // of the tick
  };

  Path() {}  // NOLINT(modernize-use-equals-default): that would zero the corners in every tick

  std::span<const Corner> corners() const { return {corners_.data(), count_}; }
  // When there is no room, it takes the place of the last.
  void add(Vec3 position, float seconds_left) {
    count_ = std::min(count_ + 1, corners_.size());
    corners_[count_ - 1] = {position, seconds_left};
  }
  void keep_first(size_t count) { count_ = std::min(count_, count); }

 private:
  std::array<Corner, 14> corners_;
  size_t count_ = 0;
};

}  // namespace qek
