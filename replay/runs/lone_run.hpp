#pragma once

#include <optional>

#include "replay/runs/recorded_run.hpp"
#include "sim/event.hpp"

namespace qek::replay {

// One player alone on a map, who has just restarted.
class LoneRun {
 public:
  static constexpr PlayerId kPlayer = 1;

  // The collider must outlive this. Any number of lone runs on one thread may share it.
  LoneRun(Map map, SpawnPoint spawn, Collider& collider, int sim_version = kSimVersion);

  // A restart in it is ignored, since that would begin another run. The events are valid until the
  // next call.
  const Events& play(Command command);

  const State& state() const { return state_; }
  const Player& player() const { return state_.players.front(); }

 private:
  State state_;
  Collider& collider_;
  Events events_;
};

// The time at which the run's commands finish the map, cleanly. Nothing if they do not.
std::optional<RunTime> time_run(const Map& map, const RecordedRun& run, Collider& collider);

// The same, for a player who has played them all.
std::optional<RunTime> time_of(const Player& player);

}  // namespace qek::replay
