#include "replay/runs/lone_run.hpp"

#include "sim/step.hpp"
#include "sim/zones/restart.hpp"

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
  for (const Event& event : events_) {
    if (const auto* timed = std::get_if<RunMarked>(&event)) keep_time(*timed);
  }
  return events_;
}

// By the events, because on a lap the next run may begin in the command that ends this one.
void LoneRun::keep_time(const RunMarked& timed) {
  splits_.resize(timed.checkpoints);
  if (timed.mark == RunMark::start) started_ = player().run.started;
  if (timed.mark == RunMark::checkpoint) splits_.back() = timed.milliseconds;
  if (timed.mark != RunMark::finish) return;
  finish_.reset();
  if (timed.is_clean) finish_ = {started_, {timed.milliseconds, splits_}};
}

std::optional<RunTime> time_run(const Map& map, const RecordedRun& run, Collider& collider) {
  LoneRun lone(map, run.spawn, collider, run.sim_version);
  for (const Command& command : run.commands) lone.play(command);
  return lone.finish() ? std::optional(lone.finish()->time) : std::nullopt;
}

}  // namespace qek::replay
