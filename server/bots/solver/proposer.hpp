#pragma once

#include "server/bots/solver/abilities.hpp"
#include "server/bots/solver/guides/guide.hpp"
#include "server/bots/solver/runner.hpp"

namespace qek::solver {

// Thinks up moves to try.
class Proposer {
 public:
  Proposer(Runner& runner, const Abilities& abilities, uint64_t seed);

  // A new move, or a variation on one that has done well. `wandering` is the chance that a new one
  // ignores the guide.
  Move propose(const Branch& from, const Guide& guide, float wandering);

  Random& random() { return random_; }

 private:
  bool chance(float share) { return random_.between(0, 1) < share; }
  int ticks_up_to(int most) { return static_cast<int>(random_.below(most + 1)); }
  // From -1 to 1, and most often near 0.
  float noise();
  Vec3 any_heading();

  Move repeat(const Trail& last, const Pose& pose, Vec3 target);
  Move invent(const Pose& pose, Vec3 target);
  Shot floor_shot(const Pose& pose, const Move& move, Vec3 heading);
  void add_wall_shot(Move& move, const Pose& pose, Vec3 heading);
  Move vary(Move move, const Pose& pose);

  Runner& runner_;
  Abilities abilities_;
  Random random_;
};

}  // namespace qek::solver
