#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "sim/rules.hpp"

namespace qek {

enum class Medal : uint8_t { gold, silver, bronze };
inline constexpr std::array kMedals{Medal::gold, Medal::silver, Medal::bronze};
inline constexpr std::array<std::string_view, kMedals.size()> kMedalNames{"gold", "silver",
                                                                          "bronze"};

// The index in kRules of the medal's time.
uint8_t rule_of(Medal medal);

// The slowest time that earns it, in milliseconds. Nothing if the map has no such medal.
std::optional<uint32_t> time_for(Medal medal, const Rules& rules);

// The best that this time earns.
std::optional<Medal> medal_for(uint32_t milliseconds, const Rules& rules);

}  // namespace qek
