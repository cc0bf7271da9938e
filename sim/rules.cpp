#include "sim/rules.hpp"

#include <algorithm>
#include <cmath>

#include "sim/math.hpp"

namespace qek {

Rules::Rules() {
  for (const RuleInfo& rule : kRules) this->*rule.member = rule.standard;
}

std::optional<uint8_t> find_rule(std::string_view name) {
  for (size_t index = 0; index < kRules.size(); ++index) {
    if (kRules[index].name == name) return static_cast<uint8_t>(index);
  }
  return std::nullopt;
}

bool is_well_formed(const Rules& rules) {
  return std::all_of(kRules.begin(), kRules.end(),
                     [&](const RuleInfo& rule) { return rule.allows(rules.*rule.member); });
}

int to_ticks(float seconds) { return static_cast<int>(std::round(seconds * kTicksPerSecond)); }

}  // namespace qek
