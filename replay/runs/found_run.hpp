#pragma once

#include <string>

#include "replay/runs/collector.hpp"

namespace qek::replay {

// A finished run in a recording, with the map as it was then.
struct FoundRun : FinishedRun {
  std::string player_name;
  std::string map_name;
  Map map;
};

// Calls `visit(FoundRun)` for each run that finishes from here on. `source` is a Replayer or a
// Playback, and `advance` moves it on by a tick, or else returns false.
void for_each_run(const auto& source, auto&& advance, auto&& visit) {
  RunCollector collector(source.state());
  while (advance()) {
    const State& state = source.state();
    for (FinishedRun& run : collector.follow(source.inputs(), source.events(), state)) {
      const Player* player = state.find_player(run.player);
      visit(FoundRun{std::move(run), player != nullptr ? player->name : "", state.map_name,
                     state.map});
    }
  }
}

// A clean run is better than any other.
inline bool is_better(const FinishedRun& a, const FinishedRun& b) {
  return a.is_clean != b.is_clean ? a.is_clean : a.time.milliseconds < b.time.milliseconds;
}

}  // namespace qek::replay
