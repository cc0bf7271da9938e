#pragma once

#include <algorithm>
#include <array>

#include "frontends/render/palette.hpp"

namespace qek::render {

// How far a sunbeam moves along x and z for each unit that it rises.
inline constexpr Vec3 kSunSlope{0.625F, 1, 0.375F};
inline const Vec3 kToSun = glm::normalize(kSunSlope);

inline constexpr Colour kWhite{1};
inline constexpr Colour kFireColour = colour_from_hex(0xFF8A2B);

// How light a sky is, from 0 for night to 1.
inline float daylight(Colour sky) { return std::min(1.1F * std::max({sky.r, sky.g, sky.b}), 1.0F); }

// The colour of the horizon and of the fog.
inline Colour haze_of(Colour sky) {
  return glm::mix(sky, Colour(0.98F, 0.96F, 0.93F) * daylight(sky), 0.68F);
}

// The light that a blast throws on the world.
struct Flash {
  Vec3 position{0};
  float radius = 1;
  float strength = 0;
};

// Each costs every pixel some work, so only those that matter most are lit.
using Flashes = std::array<Flash, 2>;

}  // namespace qek::render
