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
  float duel_range = 0;      // an enemy nearer than this makes the bot leave its route to sidestep
  bool evades = false;       // steps out of the path of rockets
};

inline const Traits& traits_of(Skill skill) {
  static constexpr std::array<Traits, 3> kBySkill{{
      {50, degrees(4), 0.28F, 0.4F, 130, 128, false},
      {28, degrees(7), 0.16F, 0.75F, 62, 320, false},
      {12, degrees(12), 0.03F, 1, 0, 320, true},
  }};
  return kBySkill[static_cast<size_t>(skill)];
}

}  // namespace qek::bots
