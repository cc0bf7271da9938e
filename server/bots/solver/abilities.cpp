#include "server/bots/solver/abilities.hpp"

#include <algorithm>

#include "server/bots/navigation/leap.hpp"
#include "sim/movement.hpp"

namespace qek::solver {

Abilities::Abilities(const Rules& rules) {
  constexpr float kHeightStep = 8;
  constexpr float kLeastReach = 64;
  constexpr float kLeastGravity = 10;
  const bots::Athletics athletics(rules);
  height = kStepHeight + athletics.jump_height();
  while (athletics.technique_for(kUp * (height + kHeightStep))) height += kHeightStep;
  reach = std::max(athletics.longest_leap(), kLeastReach);
  const float blast = rules.rocket_force * rules.self_knockback;
  pace = std::min(rules.move_speed + blast / 2, rules.max_speed);
  gravity = std::max(rules.gravity, kLeastGravity);
}

}  // namespace qek::solver
