#pragma once

#include <limits>
#include <map>

#include "server/bots/solver/proposer.hpp"

namespace qek::solver {

// Looks for a faster run, in one pass from the spawns to the finish. It goes through the clock in
// short slices, and in each tries moves from the few branches that promise the earliest finish.
class Beam {
 public:
  struct Settings {
    int tries = 0;           // in each slice
    float guide_factor = 1;  // turns the guide's seconds into the clock's
    float seconds_to_beat = 0;
  };

  Beam(Runner& runner, Proposer& proposer, const Guide& guide, const Settings& settings);

  // A branch that keeps its place however poor it seems.
  void add(const Branch& branch);
  // Tries one move, and gives its end if that is the fastest finish yet.
  std::optional<Branch> try_move();
  bool is_over() const { return current_.empty() && slices_.empty(); }

 private:
  struct Candidate {
    Branch branch;
    float score = 0;    // the time at which it promises to finish
    uint64_t kind = 0;  // of those that are much alike, only the best is kept
  };
  // Those in the air look better than they are, so they do not compete with those on the ground.
  struct Slice {
    std::vector<Candidate> on_ground;
    std::vector<Candidate> in_air;
    std::vector<Candidate> kept;
  };

  float score_of(const Pose& pose) const;
  int slice_of(const Pose& pose, int ticks) const;
  void offer(const Stop& stop, float score, const Branch& from, const Move& move);
  void begin_slice();
  Candidate& pick();

  Runner& runner_;
  Proposer& proposer_;
  const Guide& guide_;
  Settings settings_;
  std::map<int, Slice> slices_;
  std::vector<Candidate> current_;
  int current_slice_ = std::numeric_limits<int>::min();
  int tries_left_ = 0;
  int last_unstarted_tick_ = 0;  // time before the start is free, but not to be wasted
};

}  // namespace qek::solver
