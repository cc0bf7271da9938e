#include "replay/rewrite.hpp"

#include <algorithm>

#include "sim/hash.hpp"

namespace qek::replay {
namespace {

// With the old version's number and fields, a state differs only where behaviour does.
State as_version(State state, uint16_t sim_version) {
  state.sim_version = sim_version;
  return state;
}

void note_movement(Rerecorded& outcome, const Replayer& old, const Stepped& fresh) {
  const auto is_kill = [](const Event& event) { return std::holds_alternative<Killed>(event); };
  ++outcome.ticks;
  outcome.old_kills += old.recorded().kills.size();
  outcome.new_kills += std::count_if(fresh.events.begin(), fresh.events.end(), is_kill);
  if (outcome.moved_state_tick) return;

  const State state = as_version(fresh.state, old.state().sim_version);
  if (short_hash(hash_state(state)) == old.recorded().hash) return;
  if (!outcome.first_moved_tick) outcome.first_moved_tick = state.tick;
  if (const State* before = old.true_state()) {
    outcome.moved_state_tick = state.tick;
    outcome.moved = differences(*before, state);
  }
}

}  // namespace

Result<Cut> cut(Replayer replayer, uint32_t last_tick) {
  if (replayer.true_state() == nullptr) {
    return fail("the state at tick ", replayer.state().tick, " is unknown: this build desyncs at ",
                *replayer.first_bad_tick(), ", so start before that");
  }
  Origin origin = replayer.reader().origin();
  origin.source = "cut from " + origin.source;
  RecordingEncoder encoder(std::move(origin));
  Bytes file;
  Chunk chunk{.before = *replayer.true_state()};
  while (replayer.state().tick < last_tick || replayer.true_state() == nullptr) {
    const Result<bool> advanced = replayer.advance();
    if (!advanced) return fail(advanced.error());
    if (!*advanced) break;
    if (chunk.after || chunk.ticks.size() == kTicksPerChunk) {
      append_bytes(file, encoder.encode(std::exchange(chunk, {})));
    }
    chunk.ticks.push_back(replayer.recorded());
    if (const State* keyframe = replayer.keyframe()) chunk.after = *keyframe;
  }
  if (const State* last = replayer.true_state()) chunk.after = *last;
  chunk.is_last = true;
  append_bytes(file, encoder.encode(chunk));
  return Cut{std::move(file), replayer.state().tick};
}

Result<Rerecorded> rerecord(Replayer replayer) {
  const Origin& origin = replayer.reader().origin();
  Stepped fresh{.state = as_version(replayer.state(), kSimVersion)};
  MemoryRecorder recorder(fresh.state, {"rerecorded from " + origin.source, origin.started_at});
  Rerecorded outcome;
  Collider collider;
  while (true) {
    const Result<bool> advanced = replayer.advance();
    if (!advanced) return fail(advanced.error());
    if (!*advanced) break;
    fresh.events = step_in_place(fresh.state, replayer.inputs(), collider);
    note_movement(outcome, replayer, fresh);
    recorder.record(replayer.inputs(), fresh.events, fresh.state);
  }
  if (const State* before = replayer.true_state()) {
    outcome.moved_at_end = differences(*before, as_version(fresh.state, before->sim_version));
  }
  outcome.file = recorder.file(fresh.state);
  return outcome;
}

}  // namespace qek::replay
