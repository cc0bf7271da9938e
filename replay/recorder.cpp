#include "replay/recorder.hpp"

#include "sim/hash.hpp"

namespace qek::replay {

std::optional<Chunk> Recorder::record(std::span<const Input> inputs, std::span<const Event> events,
                                      const State& state) {
  // A full chunk waits for the next tick, so that the last keyframe always has a tick to check.
  std::optional<Chunk> full;
  if (chunk_.ticks.size() == kTicksPerChunk) full = std::exchange(chunk_, {});
  RecordedTick tick{.tick = state.tick,
                    .inputs = {inputs.begin(), inputs.end()},
                    .hash = short_hash(hash_state(state))};
  for (const Event& event : events) {
    if (const auto* kill = std::get_if<Killed>(&event)) tick.kills.push_back(*kill);
  }
  chunk_.ticks.push_back(std::move(tick));
  if (++ticks_since_keyframe_ == kTicksPerKeyframe) {
    ticks_since_keyframe_ = 0;
    chunk_.after = state;
  }
  return full;
}

Chunk Recorder::finish(const State& state) const {
  return {.before = chunk_.before, .ticks = chunk_.ticks, .after = state, .is_last = true};
}

void MemoryRecorder::record(std::span<const Input> inputs, std::span<const Event> events,
                            const State& state) {
  if (const auto chunk = recorder_.record(inputs, events, state)) {
    append_bytes(file_, encoder_.encode(*chunk));
  }
}

Bytes MemoryRecorder::file(const State& state) const {
  Bytes file = file_;
  append_bytes(file, RecordingEncoder(encoder_).encode(recorder_.finish(state)));
  return file;
}

}  // namespace qek::replay
