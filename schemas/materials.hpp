#pragma once

#include <array>

#include "sim/world/space.hpp"

// What the materials of a map stand for.
namespace qek::material {

enum Name : uint8_t { concrete, slate, brick, amber, moss, teal, cobalt, off_white };

// In sRGB.
inline constexpr std::array<uint32_t, kMaterialCount> kColours{
    0xC4BDB0, 0x515A6B, 0xC2523E, 0xF2AC38, 0x74A04C, 0x2FA8A0, 0x3B66CC, 0xF3F0E8};

}  // namespace qek::material
