#pragma once

#include <memory>
#include <optional>

#include "replay/runs/recorded_run.hpp"

namespace qek::solver {

struct Solution {
  replay::RecordedRun run;
  replay::RunTime time;
};

// Fails, with the reason, for a map that has no start or no finish.
Result<> check_course(const Map& map);

// Searches for a run through a course, and then for faster ones. It has no clock and no threads:
// the same map, seed and calls give the same runs on every target.
class Solver {
 public:
  // The map must pass check_course.
  Solver(const Map& map, uint64_t seed);
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  // Simulates about this many ticks, or does as much other work. It overshoots by one move, or by
  // one zone of the map's survey.
  void work(int64_t ticks);
  int64_t ticks_worked() const;

  // The fastest run so far.
  const std::optional<Solution>& best() const;
  // Whether it has a run, and has long failed to find one that is much faster.
  bool has_settled() const;

  // Stage 1 leads from the start to the first checkpoint, and the last one to the finish.
  int stages() const;
  // The furthest that any try has been in; 0 if none has left a start.
  int furthest_stage() const;

  // Takes up what another solver of the same map has found, if that is better.
  void learn_from(const Solver& other);

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace qek::solver
