#pragma once

#include <string_view>

#include "replay/runs/lone_run.hpp"
#include "tests/support/stage.hpp"

// A straight course on the floor, and runs along it. Link qek::replay.
namespace qek::test {

inline constexpr std::string_view kLane = R"(
  rules arena
  rule pvp 0
  bots 0
  spawn 64 16 128 270
  start 32 16 32  128 400 224
  checkpoint 300 16 32  320 400 224
  checkpoint 500 16 32  520 400 224
  finish 700 16 32  760 400 224
)";

// Runs along x to the finish, and stands still for so many ticks once the clock has started.
inline replay::RecordedRun run_along(const Map& map, int idle_ticks = 0) {
  replay::RecordedRun run{.spawn = map.spawns.at(0)};
  Collider collider;
  replay::LoneRun lone(map, run.spawn, collider);
  while (lone.player().run.phase != RunPhase::finished) {
    if (run.commands.size() == replay::kMaxRunCommands) throw std::runtime_error("no finish");
    const bool idles = lone.player().run.phase == RunPhase::running && idle_ticks-- > 0;
    lone.play(
        run.commands.emplace_back(Command{{kAlongX}, idles ? uint16_t{0} : button::kForward}));
  }
  return run;
}

}  // namespace qek::test
