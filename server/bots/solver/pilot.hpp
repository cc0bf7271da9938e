#pragma once

#include "server/bots/solver/move.hpp"

namespace qek::solver {

// Turns a move into commands. The same move from the same player gives the same commands.
class Pilot {
 public:
  Pilot(const Move& move, const Player& player, const Rules& rules, LifeSizeWorld world);

  Command next_command(const Player& player);
  // Whether the move is over, given the player after its last command.
  bool is_done(const Player& player) const;

 private:
  bool is_at_edge(const Body& body) const;
  Vec3 wanted_velocity(const Body& body);
  uint16_t steer(const Body& body, bool may_turn);
  uint16_t strafe(const Body& body, Vec3 wanted);
  bool is_in_range(const Body& body) const;

  const Move& move_;
  const Rules& rules_;
  LifeSizeWorld world_;
  Aim aim_;
  Vec3 heading_;
  int tick_ = 0;
  int run_ticks_;
  int held_until_ = 0;       // the tick from which the view may turn again
  uint16_t strafe_key_ = 0;  // held for as long as the view
  bool has_flown_ = false;
  bool has_fired_ = false;
};

}  // namespace qek::solver
