#include "replay/time_lapse.hpp"

#include "replay/edit_log.hpp"
#include "replay/recorder.hpp"

namespace qek::replay {

Result<TimeLapse> make_time_lapse(Source edit_log) {
  constexpr PlayerId kAuthor = 1;
  constexpr int64_t kMillisecondsPerSecond = 1000;
  Result<EditLogReader> log = EditLogReader::open(std::move(edit_log));
  if (!log) return fail(log.error());
  if (!log->has_base()) return fail("the edit log is cut short before its first edit");

  State state{.sim_version = static_cast<uint16_t>(log->sim_version()),
              .map_name = log->base().map_name,
              .map = log->map()};
  Recorder recorder(state);
  RecordingEncoder encoder({"edit log", log->base().time_ms / kMillisecondsPerSecond});
  TimeLapse time_lapse;
  const auto write = [&](Chunk chunk) {
    for (RecordedTick& tick : chunk.ticks) {
      if (tick.tick >= log->first_bad_edit().value_or(UINT32_MAX)) tick.hash = ~tick.hash;
    }
    append_bytes(time_lapse.recording, encoder.encode(chunk));
  };

  Collider collider;
  Result<bool> advanced = true;
  while ((advanced = log->advance()).value_or(false)) {
    const std::string& author = log->edit().author;
    const std::vector<Input> inputs{
        state.players.empty() ? Input(Join{kAuthor, author}) : Input(Rename{kAuthor, author}),
        ChangeMap{kAuthor, log->edit().change}};
    step_in_place(state, inputs, collider);
    if (auto chunk = recorder.record(inputs, {}, state)) write(std::move(*chunk));
  }
  if (!advanced) time_lapse.damage = advanced.error();
  Chunk last = recorder.finish(state);
  last.is_last = advanced && !log->is_cut();
  write(std::move(last));
  return time_lapse;
}

}  // namespace qek::replay
