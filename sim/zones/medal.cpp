#include "sim/zones/medal.hpp"

#include <cmath>

namespace qek {

uint8_t rule_of(Medal medal) {
  constexpr uint8_t kGold = 22;
  static_assert(kRules[kGold].member == &Rules::gold_time &&
                kRules[kGold + 1].member == &Rules::silver_time &&
                kRules[kGold + 2].member == &Rules::bronze_time);
  return kGold + static_cast<uint8_t>(medal);
}

std::optional<uint32_t> time_for(Medal medal, const Rules& rules) {
  const float seconds = rules.*kRules[rule_of(medal)].member;
  if (seconds == 0) return std::nullopt;
  return static_cast<uint32_t>(std::round(seconds * 1000));
}

std::optional<Medal> medal_for(uint32_t milliseconds, const Rules& rules) {
  for (const Medal medal : kMedals) {
    const std::optional<uint32_t> slowest = time_for(medal, rules);
    if (slowest && milliseconds <= *slowest) return medal;
  }
  return std::nullopt;
}

}  // namespace qek
