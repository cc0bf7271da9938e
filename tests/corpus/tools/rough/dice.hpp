#pragma once

#include <initializer_list>

#include "sim/math.hpp"
#include "sim/random.hpp"

namespace qek::rough {

// Roll at most once in an expression, or inside braces, so that every compiler keeps the order.
struct Dice {
  Random random;

  // Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(random.below(high - low + 1)); }
  IVec3 between(IVec3 low, IVec3 high) {
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
  }

  float real(float low, float high) { return random.between(low, high); }
  Vec3 real(Vec3 low, Vec3 high) {
    return {real(low.x, high.x), real(low.y, high.y), real(low.z, high.z)};
  }

  // Never, if `count` is 0.
  bool one_in(int count) { return count > 0 && random.below(count) == 0; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random.below(choices.size())];
  }
};

}  // namespace qek::rough
