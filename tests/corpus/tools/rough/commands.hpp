#pragma once

#include "dice.hpp"
#include "sim/state.hpp"

namespace qek::rough {

inline constexpr int kEighthTurn = kQuarterTurn / 2;

// Makes one player's commands. It keeps to its keys and its rate of turn for a while, which gets
// the player somewhere and takes little room in a file.
class RandomCommands {
 public:
  Command next(Dice& dice, const State& state, const Player& player, bool is_exact);

 private:
  Command command_;
  int turn_ = 0;
  int ticks_left_ = 0;
};

}  // namespace qek::rough
