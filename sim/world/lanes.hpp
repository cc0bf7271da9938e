#pragma once

#include <array>
#include <cstdint>

#include "sim/math.hpp"

// Four numbers worked on at once: x, y, z and a spare. Each lane rounds as a lone number does, so
// a target without vector instructions gets the same bits. A comparison gives -1 where it holds.
namespace qek {

using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));

// std::bit_cast, which the WebAssembly toolchain's library lacks.
template <class To>
To bit_copy(const auto& from) {
  return __builtin_bit_cast(To, from);
}

constexpr Float4 lanes(Vec3 v, float spare = 0) { return Float4{v.x, v.y, v.z, spare}; }
inline Vec3 xyz(Float4 v) { return {v[0], v[1], v[2]}; }

inline Int4 truncated(Float4 v) { return __builtin_convertvector(v, Int4); }
inline Float4 floats(Int4 v) { return __builtin_convertvector(v, Float4); }

inline auto lesser(auto a, auto b) { return a < b ? a : b; }
inline auto greater(auto a, auto b) { return a > b ? a : b; }

// Joins the four lanes with `join`, and gives the result in each.
inline auto across(auto v, auto join) {
  v = join(v, __builtin_shufflevector(v, v, 2, 3, 0, 1));
  return join(v, __builtin_shufflevector(v, v, 1, 0, 3, 2));
}

inline Float4 least(Float4 v) { return across(v, lesser<Float4, Float4>); }
inline Float4 greatest(Float4 v) { return across(v, greater<Float4, Float4>); }
inline bool is_any(Int4 holds) {
  const auto halves = bit_copy<std::array<uint64_t, 2>>(holds);
  return (halves[0] | halves[1]) != 0;
}
inline int32_t sum(Int4 v) {
  return across(v, [](Int4 a, Int4 b) { return a + b; })[0];
}

}  // namespace qek
