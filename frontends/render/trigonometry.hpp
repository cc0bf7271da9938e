#pragma once

#include <cmath>

#include "sim/aim.hpp"

// The simulation's sine is in the page already, and exact enough for a picture. The C library's
// would be another 2 KB.
namespace qek::render {

inline int angle_of(float radians) {
  return static_cast<int>(std::llrint(radians / (2 * kPi) * kFullTurn) % kFullTurn);
}
inline float sine_of(float radians) { return sine(angle_of(radians)); }
inline float cosine_of(float radians) { return cosine(angle_of(radians)); }

}  // namespace qek::render
