#pragma once

#include "server/bots/life_size.hpp"

// Like the bots, the solver thinks in player units.
namespace qek::solver {

// What the search needs to know of a player.
struct Pose : Body {
  // 0 before the clock starts, 1 up to the first checkpoint, and so on.
  int stage = 0;
  int reload_ticks = 0;
  float seconds = 0;  // on the run's clock
  bool has_finished = false;

  float speed() const { return glm::length(horizontal(velocity)); }
};

inline Pose pose_of(const Player& player, float scale) {
  const Run& run = player.run;
  return {bots::magnified(player.body, 1 / scale),
          run.phase == RunPhase::unstarted ? 0 : 1 + static_cast<int>(run.splits.size()),
          player.reload_ticks, static_cast<float>(run.clock(player.now())) / 1000,
          run.phase == RunPhase::finished && run.is_clean};
}

// The same for all poses of one stage that are in one cube of this size, and on the ground or not.
inline uint64_t place_key(const Pose& pose, float size) {
  const IVec3 cube(pose.position / size);
  uint64_t key = 2 * static_cast<uint64_t>(pose.stage) + (pose.on_ground ? 1 : 0);
  for (int axis = 0; axis < 3; ++axis) key = key << 10 | static_cast<uint64_t>(cube[axis]);
  return key;
}

}  // namespace qek::solver
