#pragma once

#include <array>
#include <string_view>

#include "schemas/materials.hpp"
#include "sim/state.hpp"

namespace qek::render {

using Colour = Vec3;  // sRGB, each channel from 0 to 1

constexpr Colour colour_from_hex(uint32_t rgb) {
  constexpr float kFull = 255;
  return {static_cast<float>(rgb >> 16) / kFull, static_cast<float>((rgb >> 8) & 0xFF) / kFull,
          static_cast<float>(rgb & 0xFF) / kFull};
}

struct Material {
  std::string_view name;
  Colour colour;
};

inline constexpr std::array<Material, kMaterialCount> kPalette{{
    {"concrete", colour_from_hex(material::kColours[material::concrete])},
    {"slate", colour_from_hex(material::kColours[material::slate])},
    {"brick", colour_from_hex(material::kColours[material::brick])},
    {"amber", colour_from_hex(material::kColours[material::amber])},
    {"moss", colour_from_hex(material::kColours[material::moss])},
    {"teal", colour_from_hex(material::kColours[material::teal])},
    {"cobalt", colour_from_hex(material::kColours[material::cobalt])},
    {"off-white", colour_from_hex(material::kColours[material::off_white])},
}};

inline constexpr Colour kDefaultSky = colour_from_hex(0x5A9BE6);

inline Colour zone_colour(ZoneKind kind) {
  static constexpr auto kColours = std::to_array<uint32_t>(
      {0x3DFF7A, 0x33C7FF, 0xFFFFFF, 0xFF3B30, 0xC76BFF, 0xFFB020, 0xFFF3C4});
  static_assert(kColours.size() == kZoneKindNames.size());
  return colour_from_hex(kColours[static_cast<size_t>(kind)]);
}

inline Colour ghost_colour(size_t slot) {
  static constexpr std::array<uint32_t, 4> kColours{0x8FE8FF, 0xFFD23F, 0xFF7AD9, 0x7DFF8F};
  return colour_from_hex(kColours[slot % kColours.size()]);
}

// Brighter than any material, so that a player stands out against every wall.
inline Colour player_colour(PlayerId id) {
  static constexpr std::array<uint32_t, 12> kColours{0xFF4D4D, 0x33C7FF, 0xFFE033, 0xE45CFF,
                                                     0x66F04A, 0xFF8A24, 0x8C7BFF, 0x2EF2C0,
                                                     0xFF6FB1, 0xC4F53B, 0x4D8DFF, 0xFFC29E};
  return colour_from_hex(kColours[(id + kColours.size() - 1) % kColours.size()]);
}

}  // namespace qek::render
