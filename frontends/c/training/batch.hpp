#pragma once

#include <vector>

#include "frontends/c/qek.h"
#include "frontends/c/training/episode.hpp"
#include "frontends/c/training/task.hpp"

namespace qek::capi {

struct BatchOptions {
  Task task;
  Lineup lineup;
  size_t matches = 1;
  size_t rays = 0;
  uint32_t ticks_per_step = 1;
  uint32_t max_ticks = 0;
};

// Many matches on one map, and so with one collider. Each learner in them has a row of the arrays.
class Batch {
 public:
  Batch(const State& empty_match, BatchOptions options);

  size_t rows() const { return matches_.size() * learners(); }
  size_t observation_size() const { return observation_size_; }
  const Episode& episode_of(size_t row) const { return matches_[row / learners()].episode; }
  PlayerId player_of(size_t row) const { return static_cast<PlayerId>(row % learners() + 1); }
  Collider& collider() { return collider_; }

  // The arrays have the batch's sizes, and no action is NaN.
  void reset(uint64_t seed, const qek_batch_arrays& arrays);
  void step(std::span<const Action> actions, const qek_batch_arrays& arrays);

 private:
  struct Slot {
    Episode episode;
    Random seeds;
    std::array<float, 2> scores{};
    bool has_ended = false;
  };

  size_t learners() const { return options_.lineup.learners; }
  void advance(const auto& task, size_t index, std::span<const Action> actions,
               const qek_batch_arrays& arrays);

  BatchOptions options_;
  std::vector<Vec3> depth_directions_;
  size_t observation_size_;
  Collider collider_;
  std::vector<Slot> matches_;
};

}  // namespace qek::capi
