#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vector_relational.hpp>

#include <cstdint>

// The simulation uses only + - * / and sqrt on float, which give the same bits on every target.
namespace qek {

using Vec3 = glm::vec3;
using IVec3 = glm::ivec3;

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1.0F / kTicksPerSecond;
inline constexpr float kPi = 3.14159265358979F;
inline constexpr Vec3 kUp{0, 1, 0};

inline Vec3 horizontal(Vec3 v) { return {v.x, 0, v.z}; }

inline float length_squared(Vec3 v) { return glm::dot(v, v); }

// The unit vector along `v`, or `fallback` if `v` has no length.
inline Vec3 direction_or(Vec3 v, Vec3 fallback) {
  const float length = glm::length(v);
  return length > 0 ? v / length : fallback;
}

}  // namespace qek
