#pragma once

#include <string_view>

#include "ground.hpp"
#include "schemas/bytes.hpp"

namespace qek::rough {

struct Style;

// A match of random inputs.
Bytes record_match(const Style& style, uint64_t seed);

// Short trials, in pairs that differ in the last bit of one number and end far
// apart: a ledge is just caught or just missed, a rocket just arrives or does not. Random play
// almost never comes that near a threshold, so it would miss a slight move of one.
Bytes record_thresholds(const Style& style, uint64_t seed);

// Shots and runs exactly along x = z, into ragged walls. They meet edges, seams and
// inner corners on two axes at once, so the rules that settle a tie decide what happens.
Bytes record_diagonals(const Style& style, uint64_t seed);

// A kind of recording. The seed chooses everything else.
struct Style {
  std::string_view name;
  Node (*ground)(Dice&, const Box&) = nullptr;
  Bytes (*record)(const Style&, uint64_t seed) = record_match;
  int players = 10;
  int ticks = 590;  // just short of a keyframe, which would store the world again
  // Whole positions, round speeds and aims along the axes and diagonals, which bring exact ties.
  bool is_exact = false;
  bool has_rounds = false;
  bool has_slow_rockets = false;  // which live to their full age
  int zones = 0;
  float scale = 1;
  // The mean number of ticks between these, or 0 for none.
  int teleport_every = 60;  // for each player
  int edit_every = 0;
  int host_input_every = 0;
  int map_load_every = 0;
};

// Different for each style, so that one seed does not give them all the same rules.
inline Dice dice_for(const Style& style, uint64_t seed) {
  Random random{seed};
  for (const char letter : style.name) random.state = random.next() + letter;
  return {random};
}

}  // namespace qek::rough
