#pragma once

#include <optional>

#include "replay/runs/recorded_run.hpp"
#include "sim/event.hpp"

namespace qek::replay {

// One player alone on a map, who has just restarted.
class LoneRun {
 public:
  static constexpr PlayerId kPlayer = 1;

  struct Finish {
    Moment started;
    RunTime time;
  };

  // The collider must outlive this. Any number of lone runs on one thread may share it.
  LoneRun(Map map, SpawnPoint spawn, Collider& collider, int sim_version = kSimVersion);

  // A restart in it is ignored, since that would begin another run. The events are valid until the
  // next call.
  const Events& play(Command command);

  const State& state() const { return state_; }
  const Player& player() const { return state_.players.front(); }
  // The latest, if that was clean.
  const std::optional<Finish>& finish() const { return finish_; }

 private:
  void keep_time(const RunMarked& timed);

  State state_;
  Collider& collider_;
  Events events_;
  Moment started_;
  std::vector<uint32_t> splits_;
  std::optional<Finish> finish_;
};

// The time at which the run's commands finish the map, cleanly. Nothing if they do not.
std::optional<RunTime> time_run(const Map& map, const RecordedRun& run, Collider& collider);

}  // namespace qek::replay
