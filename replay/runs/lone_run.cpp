#include "replay/runs/lone_run.hpp"

#include "sim/step.hpp"
#include "sim/zones/course.hpp"

namespace qek::replay {

LoneRun::LoneRun(Map map, SpawnPoint spawn, Collider& collider, int sim_version)
    : state_{.sim_version = static_cast<uint16_t>(sim_version),
             .map = std::move(map),
             .players = {{.id = kPlayer, .life = Life::alive, .run = {.spawn = spawn}}}},
      collider_(collider) {
  collider_.follow(state_.map.world, state_.map.rules.scale);
  restart(state_.map, state_.players.front(), events_, collider_);
}

const Events& LoneRun::play(Command command) {
  command.buttons &= ~button::kRestart;
  events_.clear();
  run_command(state_, state_.players.front(), command, events_, collider_);
  return events_;
}

std::optional<RunTime> time_run(const Map& map, const RecordedRun& run, Collider& collider) {
  LoneRun lone(map, run.spawn, collider, run.sim_version);
  for (const Command& command : run.commands) lone.play(command);
  return time_of(lone.player());
}

std::optional<RunTime> time_of(const Player& player) {
  const Run& run = player.run;
  if (run.phase != RunPhase::finished || !run.is_clean) return std::nullopt;
  return RunTime{run.milliseconds, run.splits};
}

}  // namespace qek::replay
