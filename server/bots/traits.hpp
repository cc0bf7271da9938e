#pragma once

#include <array>

#include "server/bots/hands.hpp"
#include "server/bots/squad.hpp"

namespace qek::bots {

// All that differs between the skills.
struct Traits {
  int reaction_ticks = 0;    // from seeing an enemy to turning on them
  int turn_speed = 0;        // an angle a tick
  float spread = 0;          // the largest miss on each axis, for each unit of range
  float lead = 0;            // the share of the target's motion that a shot allows for
  int hesitation_ticks = 0;  // the mean wait after reloading
};

inline const Traits& traits_of(Skill skill) {
  static constexpr std::array<Traits, 3> kBySkill{{
      {45, degrees(4), 0.24F, 0.4F, 100},
      {28, degrees(7), 0.14F, 0.75F, 55},
      {12, degrees(12), 0.03F, 1, 0},
  }};
  return kBySkill[static_cast<size_t>(skill)];
}

}  // namespace qek::bots
