#include "replay/runs/run_recording.hpp"

#include "replay/runs/lone_run.hpp"

namespace qek::replay {

Bytes recording_of(const Map& map, const RecordedRun& run, RunLabels labels) {
  constexpr int kTicksAfterwards = kTicksPerSecond;
  Collider collider;
  State state = LoneRun(map, run.spawn, collider, run.sim_version).state();
  state.map_name = std::move(labels.map);
  state.players.front().name = std::move(labels.player);
  MemoryRecorder recorder(state, std::move(labels.origin));
  const auto play = [&](Command command) {
    const std::array<Input, 1> inputs{Act{LoneRun::kPlayer, command}};
    const Events events = step_in_place(state, inputs, collider);
    recorder.record(inputs, events, state);
  };
  play({state.players.front().aim, button::kRestart});
  for (Command command : run.commands) {
    command.buttons &= ~button::kRestart;
    play(command);
  }
  for (int tick = 0; tick < kTicksAfterwards; ++tick) play({state.players.front().aim});
  return recorder.file(state);
}

}  // namespace qek::replay
