#pragma once

#include <cstdint>

namespace qek {

// SplitMix64. The standard distributions differ between libraries, so they cannot be used here.
struct Random {
  uint64_t state = 0;

  uint64_t next() {
    uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  // From 0 to count - 1.
  uint32_t below(uint32_t count) { return static_cast<uint32_t>(((next() >> 32) * count) >> 32); }

  float between(float low, float high) {
    constexpr uint32_t kSteps = 1 << 24;
    return low + (high - low) * (static_cast<float>(below(kSteps)) / kSteps);
  }

  bool operator==(const Random&) const = default;
  static void list_fields(auto&& field) { field("state", &Random::state); }
};

}  // namespace qek
