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

Rules with_arena_movement(Rules rules) {
  for (const auto rule : {&Rules::move_speed, &Rules::ground_accel, &Rules::friction,
                          &Rules::stop_speed, &Rules::max_speed}) {
    rules.*rule = Rules().*rule;
  }
  rules.gravity = 800;
  rules.jump_speed = 260;
  rules.air_accel = 2.5F;
  rules.air_wish_speed = 80;
  rules.rocket_speed = 900;
  rules.rocket_radius = 110;
  rules.rocket_force = 300;
  rules.self_knockback = 1.65F;
  rules.fire_interval = 0.8F;
  return rules;
}

int to_ticks(float seconds) { return static_cast<int>(std::round(seconds * kTicksPerSecond)); }

}  // namespace qek
